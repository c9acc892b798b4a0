// A room's series: its length, its phase and its points.
#pragma once

#include <span>

#include "proto/room.pb.h"
#include "server/rooms/standings.h"

namespace race2048::server {

//   Off --set_length(n)--> Running --the nth result--> Complete --the next race starts--> Running
class Series {
 public:
  enum class Phase : uint8_t { Off, Running, Complete };

  Series() = default;
  Series(uint32_t length, pb::Series table) : length_(length), table_(std::move(table)) {}

  Phase get_phase() const;
  const pb::Series& get_table() const { return table_; }

  // 0 turns it off. A running series keeps its points if `length` exceeds the races played.
  void set_length(uint32_t length);
  void on_race_started();
  // A racer gets one point, and one more for each rival beaten. Those who left or never moved get
  // none. Of two with equal points, the better in the latest race leads.
  void on_race_ended(std::span<const Standing> standings);

 private:
  uint32_t length_ = 0;
  pb::Series table_;
};

}  // namespace race2048::server
