// The scripts on a machine whose compiler, CMake or Node.js is too old.
#include <gmock/gmock.h>

#include <format>

#include "tests/support/process.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class Toolchain : public testing::Test {
 protected:
  Toolchain() {
    fs::copy(RACE2048_SOURCE_DIR "/scripts", checkout_ / "scripts", fs::copy_options::recursive);
    install_mock("g++", "echo 16.1.0");
    install_mock("cmake", "echo cmake version 4.10.0");
    install_mock("node", "echo v26.0.0");
    install_mock("dpkg-query", "exit 1");
    install_mock("sudo", R"(exec "$@")");
    install_mock("apt-get", R"(echo "apt-get $* " >&2)");
    install_mock("npm", "exit 0");
    fs::create_directories(checkout_ / "tests/web");
  }

  void install_mock(const std::string& name, const std::string& script) {
    write_mock_program(mocks_ / name, script);
  }

  ProcessResult run_script(const std::string& name) {
    const std::string path = std::format("PATH={}:/usr/bin:/bin", mocks_.get_path().string());
    return run_command({"env", "-u", "CXX", path, checkout_ / "scripts" / name});
  }

  TempDir checkout_;
  TempDir mocks_;
};

TEST_F(Toolchain, AnOlderToolIsRefusedWithInstructionsBeforeAnythingIsInstalled) {
  struct Case {
    std::string program, old_version, requirement, script;
  };
  for (const Case& test_case :
       {Case{"node", "v18.19.0", "Node.js 26", "test"},
        Case{"cmake", "4.3.9", "CMake 4.4", "package"}, Case{"g++", "9.5.0", "GCC 16", "play"}}) {
    install_mock(test_case.program, "echo " + test_case.old_version);
    const ProcessResult exit = run_script(test_case.script);
    EXPECT_EQ(exit.exit_code, 1);
    EXPECT_THAT(exit.error,
                AllOf(HasSubstr("needs " + test_case.requirement),
                      HasSubstr(test_case.old_version.substr(1)),
                      HasSubstr("scripts/install-toolchain"), testing::Not(HasSubstr("apt-get"))));
  }
}

TEST_F(Toolchain, DebiansCompilerCMakeAndNodeAreNeverInstalled) {
  const std::string log = run_script("lint").error;
  EXPECT_THAT(log, HasSubstr(" libprotobuf-dev "));
  EXPECT_THAT(
      log,
      testing::Not(testing::ContainsRegex(R"( (g\+\+|gcc|build-essential|cmake|nodejs|npm) )")));
}

}  // namespace
}  // namespace race2048
