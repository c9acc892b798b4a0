#include "client/ui/platform/sound.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace race2048::ui {
namespace {

constexpr size_t kMaxNotes = 32;
constexpr double kAttackSeconds = 0.004;  // Without one, a note starts with a click.

// A pentatonic scale from middle C, on which any run of merges is in tune.
double get_note_frequency(int step) {
  constexpr std::array kSemitones{0, 2, 4, 7, 9};
  const int octave = step / 5;
  return 261.63 * std::exp2(octave + kSemitones[step % 5] / 12.0);
}

}  // namespace

void Mixer::add(Sound sound, double volume) {
  // Loudness follows the square of the setting more evenly than the setting itself.
  const auto note = [&](double hertz, double seconds, double gain, double delay = 0) {
    if (notes_.size() < kMaxNotes)
      notes_.push_back({hertz, seconds, gain * volume * volume, -delay});
  };
  const auto add_arpeggio = [&](std::initializer_list<int> steps, double gap) {
    int count = 0;
    for (const int step : steps) note(get_note_frequency(step), 0.4, 0.35, gap * count++);
  };
  switch (sound.kind) {
    case Sound::Kind::Slide:
      return note(196, 0.05, 0.25);
    case Sound::Kind::Merge:
      return note(get_note_frequency(std::clamp(sound.step, 0, 14)), 0.16, 0.4);
    case Sound::Kind::Blocked:
      return note(110, 0.08, 0.35);
    case Sound::Kind::Tick:
      return note(get_note_frequency(5), 0.12, 0.35);
    case Sound::Kind::Go:
      return add_arpeggio({8, 10}, 0.05);
    case Sound::Kind::Win:
      return add_arpeggio({5, 7, 8, 10, 12}, 0.09);
    case Sound::Kind::Lose:
      return add_arpeggio({4, 2, 0}, 0.14);
    case Sound::Kind::Alarm:
      return add_arpeggio({12, 9, 12}, 0.07);
  }
}

void Mixer::render_samples(std::span<float> samples) {
  for (float& sample : samples) {
    double sum = 0;
    for (Note& note : notes_) {
      note.age += 1.0 / kSampleRate;
      if (note.age <= 0 || note.age >= note.seconds) continue;
      const double remaining = 1 - note.age / note.seconds;
      const double angle = 2 * std::numbers::pi * note.hertz * note.age;
      const double tone = std::sin(angle) + 0.25 * remaining * std::sin(2 * angle);
      sum += note.gain * std::min(note.age / kAttackSeconds, 1.0) * remaining * remaining *
             remaining * tone;
    }
    sample = static_cast<float>(std::tanh(sum));
  }
  std::erase_if(notes_, [](const Note& note) { return note.age >= note.seconds; });
}

}  // namespace race2048::ui
