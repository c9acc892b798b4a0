// A query is a function of a QueryContext and a request. A task takes one call of it to the store's
// thread, and brings the result back to a callback. Nothing here touches a thread or a database.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "server/store/records.h"
#include "shared/base/result.h"
#include "shared/base/translate.h"
#include "shared/wire/errors.h"

namespace race2048::server {

class Database;
struct SessionState;

struct QueryContext {
  Database& database;
  SessionState& session;
  WallTime now;        // By the database's clock, which decides the day.
  WallTime local_now;  // By this server's clock.
};

template <class T>
using QueryResult = Result<T, pb::Error>;

// It may throw std::runtime_error, which its caller receives as make_storage_failure().
template <class T, class Request>
using Query = QueryResult<T> (*)(const QueryContext&, const Request&);

template <class T>
using QueryCallback = std::move_only_function<void(QueryResult<T>, Instant now)>;

inline std::unexpected<pb::Error> make_query_failure(pb::ErrorCode code, const Error& error) {
  return std::unexpected(make_error(code, error));
}

inline std::unexpected<pb::Error> make_argument_failure(const Error& error) {
  return make_query_failure(pb::ERROR_INVALID_ARGUMENT, error);
}

inline std::unexpected<pb::Error> make_storage_failure() {
  return make_query_failure(pb::ERROR_STORAGE_UNAVAILABLE,
                            LocalizedMessage{"server.storage_unavailable"});
}

class StoreTask {
 public:
  virtual ~StoreTask() = default;

  // On the store's thread.
  virtual void run_query(const QueryContext& context) = 0;
  // On the network thread. Unless run_query() has returned, the result is make_storage_failure().
  virtual void run_callback(Instant now) = 0;
  // Null unless the task writes a batch of races, which has priority over other queries.
  virtual std::shared_ptr<const RaceBatch> get_race_batch() const = 0;

  // Queries with the same key run in the order of submission, and different keys take turns. A
  // sign-in's key is its address. All other queries have the empty key.
  const std::string& get_queue_key() const { return queue_key_; }
  void set_queue_key(std::string key) { queue_key_ = std::move(key); }

 private:
  std::string queue_key_;
};

// The query is a plain function and the task owns its request, so the threads share no state.
template <class T, class Request>
std::unique_ptr<StoreTask> make_task(Query<T, Request> query, std::type_identity_t<Request> request,
                                     std::type_identity_t<QueryCallback<T>> callback) {
  class QueryTask final : public StoreTask {
   public:
    QueryTask(Query<T, Request> query, Request request, QueryCallback<T> callback)
        : query_(query), request_(std::move(request)), callback_(std::move(callback)) {}

    void run_query(const QueryContext& context) override { result_ = query_(context, request_); }
    void run_callback(Instant now) override { callback_(std::move(result_), now); }

    std::shared_ptr<const RaceBatch> get_race_batch() const override {
      if constexpr (std::is_same_v<Request, std::shared_ptr<const RaceBatch>>) {
        return request_;
      } else {
        return nullptr;
      }
    }

   private:
    Query<T, Request> query_;
    Request request_;
    QueryCallback<T> callback_;
    QueryResult<T> result_ = make_storage_failure();
  };
  return std::make_unique<QueryTask>(query, std::move(request), std::move(callback));
}

}  // namespace race2048::server
