// analyze: the four moves and the best one, for each board on standard input.

#include <format>
#include <iostream>
#include <limits>

#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "shared/base/format.h"
#include "shared/bot/search.h"
#include "shared/os/descriptor.h"
#include "shared/os/log.h"
#include "shared/rules/board_text.h"
#include "shared/wire/text.h"

namespace race2048::client {
namespace {

// Three times the longest board: 64 tiles of 17 digits.
constexpr size_t kMaxLineBytes = 4096;
constexpr std::string_view kBlankCharacters = " \t\r";
constexpr std::array kPrintedOrder{Direction::Left, Direction::Right, Direction::Up,
                                   Direction::Down};

// Every string here is digits or a fixed word, so nothing needs escaping.
std::string format_analysis_json(const Board& board, std::optional<Direction> best) {
  std::string json = std::format(R"({{"best":{},"moves":{{)",
                                 best ? std::format(R"("{}")", get_direction_name(*best)) : "null");
  for (const Direction direction : kPrintedOrder) {
    const SlideResult slide_result = slide_board(board, direction);
    json += std::format(R"("{}":{{"board":"{}","points":{},"moved":{}}},)",
                        get_direction_name(direction), format_board(slide_result.board),
                        slide_result.points, slide_result.moved);
  }
  json.pop_back();
  return json + "}}\n";
}

std::string format_analysis_rows(const Board& board, std::optional<Direction> best, uint64_t line,
                                 Format format) {
  std::string text;
  for (const Direction direction : kPrintedOrder) {
    const SlideResult slide_result = slide_board(board, direction);
    const std::string name(get_direction_name(direction));
    if (format == Format::Csv) {
      text += format_csv_line({line, name, format_board(slide_result.board), slide_result.points,
                               slide_result.moved, direction == best});
    } else {
      const char* remark = direction == best ? "best" : slide_result.moved ? "" : "blocked";
      text +=
          std::format("{:<5}  {:<7}  {:>6}  {}\n", name, remark,
                      std::format("+{}", slide_result.points), format_board(slide_result.board));
    }
  }
  return format == Format::Csv ? text : text + "\n";
}

struct InputLine {
  std::string text;
  bool is_truncated = false;  // The rest of the line is still unread.
};

// Returns nullopt at the end of the input.
Result<std::optional<InputLine>> read_line() {
  std::array<char, kMaxLineBytes + 1> buffer;
  std::cin.getline(buffer.data(), std::ssize(buffer));
  if (std::cin.bad()) return make_errno_failure("read", "standard input");
  const auto extracted = static_cast<size_t>(std::cin.gcount());
  if (extracted == 0) return std::nullopt;
  const bool has_delimiter = std::cin.good();
  return InputLine{std::string(strip_bom({buffer.data(), extracted - (has_delimiter ? 1 : 0)})),
                   std::cin.fail()};
}

void skip_rest_of_line() {
  std::cin.clear();
  std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
}

// Each ASCII character of UTF-16 or UTF-32 text contains a NUL byte.
bool has_wrong_encoding(std::string_view text) {
  return text.contains('\0') || text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

Result<Board> parse_line(const InputLine& line) {
  auto board = line.is_truncated
                   ? Failure{std::format("a line can be at most {} bytes long", kMaxLineBytes)}
                   : parse_board(line.text);
  if (!board && line.text.find('\r') < line.text.find_last_not_of(kBlankCharacters) + 1)
    return Failure{"the line ends are CR (carriage return), and must be LF or CRLF"};
  return board;
}

}  // namespace

Status run_analyze(const CommonArguments& common, RuleSet rules, const BotLevel& level) {
  std::ios::sync_with_stdio(false);
  if (common.format == Format::Csv) {
    if (Status written = write_output("line,move,board,points,moved,best\n"); !written)
      return written;
  }
  size_t accepted_count = 0;
  size_t rejected_count = 0;
  for (uint64_t line_number = 1;; ++line_number) {
    // Flush before blocking, since the caller may wait for the output before it sends more.
    if (std::cin.rdbuf()->in_avail() <= 0) {
      if (Status flushed = flush_output(); !flushed) return flushed;
    }
    const auto read = read_line();
    if (!read) return Failure{read.error()};
    const std::optional<InputLine>& line = *read;
    if (!line) break;
    if (accepted_count == 0 && has_wrong_encoding(line->text))
      return Failure{"Standard input is UTF-16 or binary data. It must be UTF-8 text."};
    if (!line->is_truncated && line->text.find_first_not_of(kBlankCharacters) == std::string::npos)
      continue;

    const Result<Board> board = parse_line(*line);
    if (!board) {
      report_failure(std::format("line {}: {}.", line_number, board.error().message));
      ++rejected_count;
      if (line->is_truncated) skip_rest_of_line();
      continue;
    }
    ++accepted_count;
    const auto best = find_best_move(*board, rules, level);
    const std::string text = common.format == Format::Json
                                 ? format_analysis_json(*board, best)
                                 : format_analysis_rows(*board, best, line_number, common.format);
    if (Status written = buffer_output(text); !written) return written;
  }
  if (Status flushed = flush_output(); !flushed || rejected_count == 0) return flushed;
  return Failure{format_count(rejected_count, "line") + " could not be read."};
}

}  // namespace race2048::client
