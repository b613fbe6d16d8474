// Character classes in the "C" locale. A test that holds gives the same bit as glibc's.
#include "model.h"

enum {
  BLANK = 0x1,
  CONTROL = 0x2,
  PUNCTUATION = 0x4,
  ALPHANUMERIC = 0x8,
  UPPER = 0x100,
  LOWER = 0x200,
  ALPHABETIC = 0x400,
  DIGIT = 0x800,
  HEXADECIMAL = 0x1000,
  SPACE = 0x2000,
  PRINTABLE = 0x4000,
  GRAPHIC = 0x8000,
};

#define IN(low, high) (low <= letter && letter <= high)
#define IS_ALPHABETIC (IN('A', 'Z') || IN('a', 'z'))
#define IS_ALPHANUMERIC (IS_ALPHABETIC || IN('0', '9'))
#define TEST(name, bit, condition)      \
  EXPANDED int name(const int letter) { \
    return (condition) ? bit : 0;       \
  }

TEST(isblank, BLANK, letter == ' ' || letter == '\t')
TEST(iscntrl, CONTROL, IN(0, 31) || letter == 127)
TEST(ispunct, PUNCTUATION, IN('!', '~') && !IS_ALPHANUMERIC)
TEST(isalnum, ALPHANUMERIC, IS_ALPHANUMERIC)
TEST(isupper, UPPER, IN('A', 'Z'))
TEST(islower, LOWER, IN('a', 'z'))
TEST(isalpha, ALPHABETIC, IS_ALPHABETIC)
TEST(isdigit, 1, IN('0', '9'))  // compilers expand this one themselves
TEST(isxdigit, HEXADECIMAL, IN('0', '9') || IN('A', 'F') || IN('a', 'f'))
TEST(isspace, SPACE, letter == ' ' || IN('\t', '\r'))
TEST(isprint, PRINTABLE, IN(' ', '~'))
TEST(isgraph, GRAPHIC, IN('!', '~'))
TEST(isascii, 1, IN(0, 127))

EXPANDED int toascii(const int letter) {
  return letter & 127;
}
EXPANDED int tolower(const int letter) {
  return IN('A', 'Z') ? letter | 32 : IN(-128, -2) ? letter & 255 : letter;
}
EXPANDED int toupper(const int letter) {
  return IN('a', 'z') ? letter & ~32 : IN(-128, -2) ? letter & 255 : letter;
}

// The table behind glibc's macros, which a preprocessed file has expanded already. It starts at -128.
const unsigned short** __ctype_b_loc(void) {
  enum {
    MARK = PUNCTUATION | PRINTABLE | GRAPHIC,
    LETTER = ALPHABETIC | ALPHANUMERIC | PRINTABLE | GRAPHIC,
  };
  static const unsigned short classes[384] = {
      [128 + 0 ... 128 + 31] = CONTROL,
      [128 + '\t'] = CONTROL | SPACE | BLANK,
      [128 + '\n' ... 128 + '\r'] = CONTROL | SPACE,
      [128 + ' '] = PRINTABLE | SPACE | BLANK,
      [128 + '!' ... 128 + '~'] = MARK,
      [128 + '0' ... 128 + '9'] = DIGIT | HEXADECIMAL | ALPHANUMERIC | PRINTABLE | GRAPHIC,
      [128 + 'A' ... 128 + 'F'] = LETTER | UPPER | HEXADECIMAL,
      [128 + 'G' ... 128 + 'Z'] = LETTER | UPPER,
      [128 + 'a' ... 128 + 'f'] = LETTER | LOWER | HEXADECIMAL,
      [128 + 'g' ... 128 + 'z'] = LETTER | LOWER,
      [128 + 127] = CONTROL,
  };
  static const unsigned short* table = classes + 128;
  return &table;
}

#define CASE_TABLE(name, convert)                                                            \
  const int** name(void) {                                                                   \
    static int letters[384];                                                                 \
    static const int* table;                                                                 \
    if (table != NULL) return &table;                                                        \
    for (int letter = -128; letter < 256; ++letter) letters[128 + letter] = convert(letter); \
    table = letters + 128;                                                                   \
    return &table;                                                                           \
  }
CASE_TABLE(__ctype_tolower_loc, tolower)
CASE_TABLE(__ctype_toupper_loc, toupper)
