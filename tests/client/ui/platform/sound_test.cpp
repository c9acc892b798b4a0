#include "client/ui/platform/sound.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace race2048::ui {
namespace {

std::vector<float> render_one_second(Sound sound, double volume, int copies = 1) {
  Mixer mixer;
  for (int copy = 0; copy < copies; ++copy) mixer.add(sound, volume);
  std::vector<float> samples(Mixer::kSampleRate);
  mixer.render_samples(samples);
  std::vector<float> after(Mixer::kSampleRate);
  mixer.render_samples(after);
  EXPECT_EQ(std::ranges::count(after, 0.0F), Mixer::kSampleRate);
  return samples;
}

float get_peak_amplitude(const std::vector<float>& samples) {
  return std::abs(std::ranges::max(samples, {}, [](float sample) { return std::abs(sample); }));
}

int count_zero_crossings(const std::vector<float>& samples) {
  int count = 0;
  for (size_t index = 1; index < samples.size(); ++index)
    count += samples[index - 1] * samples[index] < 0 ? 1 : 0;
  return count;
}

TEST(Sounds, AreShortAudibleFollowTheVolumeAndNeverClip) {
  using enum Sound::Kind;
  for (const Sound::Kind kind : {Slide, Merge, Blocked, Tick, Go, Win, Lose}) {
    EXPECT_GT(get_peak_amplitude(render_one_second({kind}, 1)), 0.1);
    EXPECT_LT(get_peak_amplitude(render_one_second({kind}, 0.2)),
              get_peak_amplitude(render_one_second({kind}, 1)) / 10);
    EXPECT_LE(get_peak_amplitude(render_one_second({kind}, 1, 1000)), 1);
  }
}

TEST(Sounds, ALargerMergeIsHigher) {
  EXPECT_GT(count_zero_crossings(render_one_second({Sound::Kind::Merge, 9}, 1)),
            count_zero_crossings(render_one_second({Sound::Kind::Merge, 3}, 1)));
}

}  // namespace
}  // namespace race2048::ui
