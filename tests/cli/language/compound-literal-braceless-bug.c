// The body of a selection or a loop is a block, with or without braces.
// RUN: verify {} -- -DBODY=if(p==0) => FALSE(valid-deref)
// RUN: verify {} -- -DBODY=while(p==0) => FALSE(valid-deref)
// RUN: verify {} -- -DBODY=for(;p==0||*p==0;) => FALSE(valid-deref)
int main(void) {
  int *p = 0;
  BODY p = &(int){1};
  return *p;
}
