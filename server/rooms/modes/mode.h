// Mode-specific rules: the events that follow a move or a timer, and the end condition. A mode is
// stateless, so a race can be resumed from its log alone.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "shared/replay/race_state.h"
#include "shared/rules/options.h"

namespace race2048::server {

// The interface through which a mode reads and changes its race.
class RaceContext {
 public:
  virtual ~RaceContext() = default;
  virtual const RaceState& get_state() const = 0;
  // Best first. Events change it.
  virtual std::span<const Seat> get_order() const = 0;
  // Returns false and changes nothing if `event` is invalid in the current state.
  virtual bool process_event(const Event& event) = 0;
};

class Mode {
 public:
  explicit Mode(const RaceOptions& options) : options_(options) {}
  virtual ~Mode() = default;

  // After `move` has changed its seat's board.
  virtual void on_move(RaceContext& /*field*/, const Event& /*move*/) const {}

  // When on_time() is next due: by default, for a stuck or an idle board.
  virtual RaceTime get_next_timer(const RaceState& state) const;
  virtual void on_time(RaceContext& context, RaceTime time) const;

  virtual RaceTime get_deadline(const RaceState& state) const;
  virtual bool is_decided(const RaceState& state) const;

 protected:
  const RaceOptions& get_options() const { return options_; }

 private:
  RaceTime get_next_timer(const Lane& lane) const;

  RaceOptions options_;
};

std::unique_ptr<Mode> make_mode(const RaceOptions& options);

}  // namespace race2048::server
