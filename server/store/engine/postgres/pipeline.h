// One libpq connection in pipeline mode: statements are sent without waiting, and their results
// are read together. After it throws std::runtime_error, it must be discarded.
#pragma once

#include <libpq-fe.h>

#include <memory>
#include <unordered_map>

#include "server/store/engine/database.h"
#include "server/store/engine/postgres/url.h"

namespace race2048::server {

class Pipeline {
 public:
  explicit Pipeline(const PostgresUrl& url);

  // `sql` is in the store's dialect.
  void send_statement(const std::string& sql, std::span<const Value> values = {});
  // Waits for all that was sent, and returns the rows of the last.
  std::unique_ptr<Cursor> wait_for_results(Millis timeout);
  size_t get_pending_count() const { return pending_count_; }

  // Consumes pending input without blocking. Returns false if the connection is closed.
  bool is_alive();
  // Excludes notifications sent by this connection.
  std::vector<std::string> take_notifications();
  std::string get_server_parameter(const char* name) const;

 private:
  void throw_unless(bool succeeded) const;
  bool wait_for_socket(bool to_write, Millis timeout) const;

  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_;
  std::unordered_map<std::string, std::string> prepared_names_;
  size_t pending_count_ = 0;
};

}  // namespace race2048::server
