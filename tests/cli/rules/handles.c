// A firmware loader opens any number of handles, reads each only while open and closes each once.
// RUN: verify {} --rule {dir}/handles.slic => TRUE

extern int __VERIFIER_nondet_int(void);
extern _Bool __VERIFIER_nondet_bool(void);

static int next_handle;

int file_open(int name) {
  if (name < 0 || next_handle == 1000000)
    return -1;
  return next_handle++;
}

int file_read(int handle);
void file_close(int handle);

struct loader {
  int index;
  unsigned blocks;
};

static int load_image(struct loader *l, int name) {
  int image = file_open(name);
  if (image < 0)
    return -1;
  int got;
  while ((got = file_read(image)) > 0)
    l->blocks++;
  file_close(image);
  return got;
}

static void switch_index(struct loader *l, int name) {
  if (l->index >= 0)
    file_close(l->index);
  int handle = file_open(name);
  l->index = handle;
}

int main(void) {
  struct loader loader = {-1, 0};
  while (__VERIFIER_nondet_bool()) {
    if (loader.index < 0 || __VERIFIER_nondet_bool()) {
      switch_index(&loader, __VERIFIER_nondet_int());
      continue;
    }
    int name = file_read(loader.index);
    if (load_image(&loader, name) < 0)
      break;
  }
  if (loader.index >= 0)
    file_close(loader.index);
  return 0;
}
