// `with_gpu PROGRAM [ARGUMENT...]` runs a program if there is a GPU, and reports a skipped test if there is none.
#include <unistd.h>

#include <support/skip.h>

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("usage: with_gpu PROGRAM [ARGUMENT...]\n", stderr);
    return EXIT_FAILURE;
  }
  support::skip_without_gpu();
  execvp(argv[1], argv + 1);
  std::perror(argv[1]);
  return EXIT_FAILURE;
}
