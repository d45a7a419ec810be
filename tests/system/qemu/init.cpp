// The guest's first process: it mounts what the tests need, runs them, prints their status and
// powers off. It has no sanitizer, since those need /proc from their first instruction.
#include <fcntl.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

int main() {
  if (getpid() != 1 || std::getenv("tilehal_guest") == nullptr) {
    std::fputs("This program runs only as the first process of the test's guest.\n", stderr);
    return 1;
  }
  const char* const mounts[][2] = {{"devtmpfs", "/dev"},
                                   {"proc", "/proc"},
                                   {"sysfs", "/sys"},
                                   {"securityfs", "/sys/kernel/security"}};
  for (const auto& [type, folder] : mounts)
    if (mount(type, folder, type, 0, nullptr) != 0)
      std::perror(folder);

  const pid_t tests = fork();
  if (tests == 0) {
    setenv("LD_LIBRARY_PATH", "/libraries", 1);
    execl("/tests", "/tests", "--no-colors", nullptr);
    std::perror("/tests");
    _exit(127);
  }
  int status = -1;
  waitpid(tests, &status, 0);
  std::printf("guest status: %d.\n", status);
  std::fflush(stdout);
  tcdrain(STDOUT_FILENO);
  return reboot(RB_POWER_OFF);
}
