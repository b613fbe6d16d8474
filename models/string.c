// The functions of string.h and strings.h that walk over bytes.
#include "model.h"

int tolower(int letter);

size_t strlen(const char* string) {
  size_t length = 0;
  while (string[length] != 0) ++length;
  return length;
}

size_t strnlen(const char* string, size_t most) {
  size_t length = 0;
  while (length < most && string[length] != 0) ++length;
  return length;
}

// For a string that is only looked at. A negative `most` sets no limit.
EXPANDED void __predicant_read_string(const char* const string, const int most) {
  if (CHECKS_DEREFERENCES) (void)(most < 0 ? strlen(string) : strnlen(string, most));
}

// Comparisons give the difference of the first bytes that differ, as glibc's do.

int memcmp(const unsigned char* a, const unsigned char* b, size_t size) {
  if (CHECKS_DEREFERENCES && size != 0) (void)(a[size - 1] - b[size - 1]);  // both must be whole
  for (size_t at = 0; at < size; ++at) {
    if (a[at] != b[at]) return a[at] - b[at];
  }
  return 0;
}

EXPANDED int bcmp(const void* const a, const void* const b, const size_t size) {
  return memcmp(a, b, size);
}

#define COMPARE(is_within, fold)                  \
  for (size_t at = 0; is_within; ++at) {          \
    const int left = fold((unsigned char)a[at]);  \
    const int right = fold((unsigned char)b[at]); \
    if (left != right) return left - right;       \
    if (left == 0) break;                         \
  }                                               \
  return 0;

int strcmp(const char* a, const char* b) {
  COMPARE(1, +);
}
int strncmp(const char* a, const char* b, size_t most) {
  COMPARE(at < most, +);
}
int strcasecmp(const char* a, const char* b) {
  COMPARE(1, tolower);
}
int strncasecmp(const char* a, const char* b, size_t most) {
  COMPARE(at < most, tolower);
}
EXPANDED
int strcoll(const char* const a, const char* const b) {
  return strcmp(a, b);
}

// Copying.

EXPANDED char* stpcpy(char* const destination, const char* const source) {
  const size_t length = strlen(source);
  COPY_APART(destination, source, length + 1);
  return destination + length;
}

EXPANDED char* strcpy(char* const destination, const char* const source) {
  const size_t size = strlen(source) + 1;
  COPY_APART(destination, source, size);
  return destination;
}

EXPANDED char* stpncpy(char* const destination, const char* const source, const size_t size) {
  const size_t length = strnlen(source, size);
  COPY_APART(destination, source, length);
  if (length < size) __predicant_fill(destination + length, 0, size - length);
  return destination + length;
}

EXPANDED char* strncpy(char* const destination, const char* const source, const size_t size) {
  stpncpy(destination, source, size);
  return destination;
}

EXPANDED char* strcat(char* const destination, const char* const source) {
  strcpy(destination + strlen(destination), source);
  return destination;
}

EXPANDED char* strncat(char* const destination, const char* const source, const size_t most) {
  char* end = destination + strlen(destination);
  const size_t length = strnlen(source, most);
  __predicant_expect_apart(destination, source, SIZE_MAX);
  __predicant_copy(end, source, length);
  end[length] = 0;
  return destination;
}

#define DUPLICATE(allocator, measured)           \
  const size_t length = measured;                \
  FAIL_SOMETIMES(allocator)                      \
  char* copy = __predicant_allocate(length + 1); \
  __predicant_copy(copy, string, length);        \
  copy[length] = 0;                              \
  return copy;

EXPANDED char* strdup(const char* const string) {
  DUPLICATE("strdup", strlen(string));
}
EXPANDED char* strndup(const char* const string, const size_t most) {
  DUPLICATE("strndup", strnlen(string, most));
}

// Searching.

void* memchr(const char* block, int byte, size_t size) {
  for (size_t at = 0; at < size; ++at) {
    if (block[at] == (char)byte) return (char*)block + at;
  }
  return NULL;
}

void* memrchr(const char* block, int byte, size_t size) {
  for (size_t end = size; end > 0; --end) {
    if (block[end - 1] == (char)byte) return (char*)block + (end - 1);
  }
  return NULL;
}

char* strchrnul(const char* string, int letter) {
  while (*string != 0 && *string != (char)letter) ++string;
  return (char*)string;
}

char* strchr(const char* string, int letter) {
  char* found = strchrnul(string, letter);
  return *found == (char)letter ? found : NULL;
}

char* strrchr(const char* string, int letter) {
  return memrchr(string, letter, strlen(string) + 1);
}

size_t strspn(const char* string, const char* accepted) {
  size_t length = 0;
  while (string[length] != 0 && strchr(accepted, string[length]) != NULL) ++length;
  return length;
}

size_t strcspn(const char* string, const char* rejected) {
  size_t length = 0;
  while (strchr(rejected, string[length]) == NULL) ++length;
  return length;
}

char* strpbrk(const char* string, const char* wanted) {
  string += strcspn(string, wanted);
  return *string != 0 ? (char*)string : NULL;
}

char* strstr(const char* string, const char* part) {
  const size_t length = strlen(part);
  for (; strncmp(string, part, length) != 0; ++string) {
    if (*string == 0) return NULL;
  }
  return (char*)string;
}

// Splitting.

char* strtok_r(char* string, const char* delimiters, char** rest) {
  char* token = string != NULL ? string : *rest;
  token += strspn(token, delimiters);
  *rest = token + strcspn(token, delimiters);
  if (*token == 0) return NULL;
  if (**rest != 0) *(*rest)++ = 0;
  return token;
}

char* strtok(char* string, const char* delimiters) {
  static char* rest;
  return strtok_r(string, delimiters, &rest);
}

char* strsep(char** rest, const char* delimiters) {
  char* token = *rest;
  if (token == NULL) return NULL;
  *rest = strpbrk(token, delimiters);
  if (*rest != NULL) *(*rest)++ = 0;
  return token;
}

char* strerror(int code) {
  static char message[64];
  __predicant_approximate_bytes(message, sizeof message - 1, "strerror");
  return message;
}
