// Plays sounds, if there is an audio device. An open device costs CPU even when silent, and
// opening one is slow, so a worker thread opens it on demand and closes it when idle.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "client/ui/platform/sound.h"
#include "shared/os/wait.h"

namespace race2048::ui {

class AudioOutput {
 public:
  AudioOutput();
  ~AudioOutput();

  void play_sound(Sound sound, double volume);

 private:
  static void fill_audio_buffer(void* audio_output, uint8_t* bytes, int size);
  void run();
  uint32_t open_device();
  void sleep_unless_stopping(Millis duration);

  std::mutex mixer_mutex_;
  Mixer mixer_;
  WakeEvent wake_;
  std::atomic<bool> playback_requested_ = false;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace race2048::ui
