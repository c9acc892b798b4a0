#include "server/store/background_work.h"

#include "server/store/engine/database.h"
#include "server/store/session_state.h"
#include "server/store/tables/derived/recompute.h"
#include "server/store/tables/notifications.h"
#include "server/store/tables/players.h"
#include "server/store/tables/recovery.h"

namespace race2048::server {

QueryResult<StoreChanges> run_background_slice(const QueryContext& context,
                                               const Millis& slice_duration) {
  Database& database = context.database;
  SessionState& session = context.session;
  StoreChanges changes;
  if (!session.is_journal_recovered) {
    changes = recover_journal(database);
    session.is_journal_recovered = true;
  } else if (is_recompute_pending(database)) {
    Transaction transaction(database, Access::Write);
    continue_recompute(database, Clock::now() + slice_duration, changes.leaderboards);
    // An entry also shows its result's rating, which can change on any leaderboard.
    changes.affects_all_leaderboards = !is_recompute_pending(database);
    publish_changes(database, changes);
    transaction.commit();
  } else if (!session.are_skeletons_refreshed) {
    // Once for each process, so that servers with different versions of ICU do not alternate.
    session.are_skeletons_refreshed = !refresh_some_skeletons(database);
  } else {
    session.has_background_work = false;
  }
  return changes;
}

}  // namespace race2048::server
