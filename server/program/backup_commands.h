// The subcommands backup and restore. The path "-" means standard output or standard input.
#pragma once

#include <filesystem>

#include "server/program/settings.h"

namespace race2048::server {

Status run_backup(const ServerSettings& settings, const std::filesystem::path& backup_path);
Status run_restore(const ServerSettings& settings, const std::filesystem::path& backup_path);

}  // namespace race2048::server
