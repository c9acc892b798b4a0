#include "server/web/metrics.h"

#include <prometheus/text_serializer.h>

#include "shared/os/process.h"

namespace race2048::server {

std::string format_metrics(const Hub& hub) {
  std::vector<prometheus::MetricFamily> families;
  const auto add_metric = [&](const std::string& name, const char* help, auto value) {
    prometheus::ClientMetric metric;
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
    const auto type =
        name.ends_with("_total") ? prometheus::MetricType::Counter : prometheus::MetricType::Gauge;
    families.push_back({name, help, type, {metric}});
  };
  add_metric("race2048_connections", "Native, WebSocket and API connections.",
             hub.get_connection_count());
  add_metric("race2048_players", "Players who are signed in.", hub.get_player_count());
  add_metric("race2048_public_rooms", "Rooms that are listed.",
             hub.get_rooms().get_public_room_count());
  add_metric("race2048_moves_total", "Moves that clients have sent.", hub.get_move_count());
  add_metric("race2048_unsaved_races", "Races that wait for the database.",
             hub.get_unsaved_race_count());
  add_metric("race2048_storage_failing", "1 while the database cannot be written.",
             hub.has_write_failure());
  if (const auto usage = get_process_usage(get_process_id())) {
    add_metric("process_cpu_seconds_total", "User and system CPU time.", usage->cpu.count());
    add_metric("process_resident_memory_bytes", "Resident memory.", usage->resident_bytes);
  }
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace race2048::server
