// Splint's annotations begin like ACSL's, but they are plain comments.
// RUN: verify {} => TRUE
/*@-nullret@*/
int main(/*@unused@*/ int argc, /*@unused@*/ char **argv) { return 0; }
