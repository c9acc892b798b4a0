#include "server/store/engine/postgres/pipeline.h"

#include <boost/endian/conversion.hpp>

#include <array>
#include <bit>
#include <stdexcept>

#include "server/store/engine/postgres/dialect.h"
#include "shared/os/wait.h"
#include "shared/wire/text.h"

namespace race2048::server {
namespace {

using PgResult = std::unique_ptr<PGresult, void (*)(PGresult*)>;

constexpr int kBinaryFormat = 1;
constexpr Oid kNumericOid = 1700;
// By Value::Type: int8, float8, text and bytea.
constexpr std::array<Oid, 4> kTypeOids{20, 701, 25, 17};

[[noreturn]] void throw_first_line(std::string_view message) {
  message = message.substr(0, message.find('\n'));
  if (message.ends_with('.')) message.remove_suffix(1);
  throw std::runtime_error(get_printable_prefix(message, message.size()));
}

PGconn* connect_to_postgres(const PostgresUrl& url) {
  // Options in the URL override the keys before "dbname".
  const std::array<const char*, 7> keys{"connect_timeout",  "keepalives_idle", "tcp_user_timeout",
                                        "application_name", "dbname",          "client_encoding"};
  const std::array<const char*, 7> values{
      "5", "10", "20000", "race2048-server", url.connection_string.c_str(), "UTF8"};
  return PQconnectdbParams(keys.data(), values.data(), 1);
}

class PgResultCursor final : public Cursor {
 public:
  explicit PgResultCursor(PgResult result) : result_(std::move(result)) {}

  bool next_row() override { return ++row_ < PQntuples(result_.get()); }
  int get_column_index(const char* name) const override { return PQfnumber(result_.get(), name); }
  bool is_null(int column) const override { return PQgetisnull(result_.get(), row_, column) != 0; }
  double get_real(int column) const override { return std::bit_cast<double>(get_integer(column)); }

  int64_t get_integer(int column) const override {
    if (PQftype(result_.get(), column) == kNumericOid)
      throw std::logic_error("A sum needs CAST(... AS INTEGER).");
    const std::string_view big_endian = get_bytes(column);
    uint64_t value = !big_endian.empty() && (big_endian[0] & 0x80) != 0 ? UINT64_MAX : 0;
    for (const char byte : big_endian) value = value << 8 | static_cast<uint8_t>(byte);
    return static_cast<int64_t>(value);
  }

  std::string_view get_bytes(int column) const override {
    if (is_null(column)) return "";
    return {PQgetvalue(result_.get(), row_, column),
            static_cast<size_t>(PQgetlength(result_.get(), row_, column))};
  }

 private:
  PgResult result_;
  int row_ = -1;
};

// Parameters in libpq's binary form.
struct BoundParameters {
  explicit BoundParameters(std::span<const Value> values) : formats(values.size(), kBinaryFormat) {
    numbers.reserve(values.size());
    for (const Value& value : values) {
      std::string_view bytes = value.bytes;
      if (value.type == Value::Type::Integer || value.type == Value::Type::Real) {
        numbers.push_back(boost::endian::native_to_big(
            value.type == Value::Type::Real ? std::bit_cast<int64_t>(value.real) : value.integer));
        bytes = {reinterpret_cast<const char*>(&numbers.back()), sizeof(int64_t)};
      }
      types.push_back(kTypeOids[static_cast<size_t>(value.type)]);
      data.push_back(value.is_null ? nullptr : bytes.data());
      lengths.push_back(static_cast<int>(bytes.size()));
    }
  }

  std::vector<int64_t> numbers;
  std::vector<Oid> types;
  std::vector<const char*> data;
  std::vector<int> lengths;
  std::vector<int> formats;
};

}  // namespace

Pipeline::Pipeline(const PostgresUrl& url) : connection_(connect_to_postgres(url), PQfinish) {
  PGconn* connection = connection_.get();
  throw_unless(PQstatus(connection) == CONNECTION_OK);
  PQsetNoticeProcessor(connection, [](void* /*context*/, const char* /*notice*/) {}, nullptr);
  throw_unless(PQsetnonblocking(connection, 1) == 0 && PQenterPipelineMode(connection) == 1);
}

void Pipeline::send_statement(const std::string& sql, std::span<const Value> values) {
  const BoundParameters parameters(values);
  const int count = static_cast<int>(values.size());
  const auto [entry, is_new] =
      prepared_names_.try_emplace(sql, std::to_string(prepared_names_.size()));
  const char* name = entry->second.c_str();
  if (is_new) {
    throw_unless(PQsendPrepare(connection_.get(), name, to_postgres_sql(sql).c_str(), count,
                               parameters.types.data()) == 1);
  }
  throw_unless(PQsendQueryPrepared(connection_.get(), name, count, parameters.data.data(),
                                   parameters.lengths.data(), parameters.formats.data(),
                                   kBinaryFormat) == 1);
  ++pending_count_;
}

std::unique_ptr<Cursor> Pipeline::wait_for_results(Millis timeout) {
  PGconn* connection = connection_.get();
  throw_unless(PQpipelineSync(connection) == 1);
  pending_count_ = 0;
  PgResult last(nullptr, PQclear);
  while (true) {
    while (PQisBusy(connection) != 0) {
      const int unsent = PQflush(connection);
      throw_unless(unsent >= 0);
      if (PQisBusy(connection) == 0) break;  // Flushing reads too.
      if (!wait_for_socket(unsent > 0, timeout)) throw std::runtime_error("it does not answer");
      throw_unless(PQconsumeInput(connection) == 1);
    }
    PgResult result(PQgetResult(connection), PQclear);
    throw_unless(PQstatus(connection) == CONNECTION_OK);
    if (!result) continue;  // Between two statements.
    const ExecStatusType status = PQresultStatus(result.get());
    if (status == PGRES_PIPELINE_SYNC) return std::make_unique<PgResultCursor>(std::move(last));
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
      const char* reason = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
      throw_first_line(reason != nullptr ? reason : PQresultErrorMessage(result.get()));
    }
    last = std::move(result);
  }
}

bool Pipeline::is_alive() {
  while (wait_for_socket(false, Millis(0))) {
    if (PQconsumeInput(connection_.get()) == 0) return false;
  }
  return true;
}

std::vector<std::string> Pipeline::take_notifications() {
  std::vector<std::string> payloads;
  while (PGnotify* notification = PQnotifies(connection_.get())) {
    const std::unique_ptr<PGnotify, void (*)(void*)> owned(notification, PQfreemem);
    if (notification->be_pid != PQbackendPID(connection_.get()))
      payloads.emplace_back(notification->extra);
  }
  return payloads;
}

std::string Pipeline::get_server_parameter(const char* name) const {
  const char* value = PQparameterStatus(connection_.get(), name);
  return value != nullptr ? value : "";
}

void Pipeline::throw_unless(bool succeeded) const {
  if (!succeeded) throw_first_line(PQerrorMessage(connection_.get()));
}

bool Pipeline::wait_for_socket(bool to_write, Millis timeout) const {
  return wait_for_descriptor(PQsocket(connection_.get()),
                             to_write ? Readiness::ReadableOrWritable : Readiness::Readable,
                             Clock::now() + timeout);
}

}  // namespace race2048::server
