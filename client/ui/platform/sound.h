// The game's sounds, synthesised from a few decaying notes each.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace race2048::ui {

struct Sound {
  enum class Kind : uint8_t { Slide, Merge, Blocked, Tick, Go, Win, Lose, Alarm };

  Kind kind = Kind::Slide;
  int step = 0;  // For Kind::Merge: the index of the note in the scale.
};

class Mixer {
 public:
  static constexpr int kSampleRate = 48000;

  // `volume` is from 0 to 1.
  void add(Sound sound, double volume);
  // Mono, within ±1.
  void render_samples(std::span<float> samples);

  void clear() { notes_.clear(); }

 private:
  struct Note {
    double hertz;
    double seconds;
    double gain;
    double age;  // Negative during the start delay.
  };

  std::vector<Note> notes_;
};

}  // namespace race2048::ui
