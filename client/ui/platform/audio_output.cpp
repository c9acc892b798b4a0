#include "client/ui/platform/audio_output.h"

#include <SDL.h>

#include "shared/base/time.h"
#include "shared/os/desktop.h"

namespace race2048::ui {
namespace {

constexpr Millis kAudioIdleTimeout{4000};
constexpr Millis kAudioRetryInterval{30000};  // Headphones may be plugged in later.

}  // namespace

AudioOutput::AudioOutput()
    : thread_([this] {
        run();
        SDL_TLSCleanup();  // SDL frees a thread's error text only for threads that it started.
      }) {}

AudioOutput::~AudioOutput() {
  stopping_ = true;
  wake_.notify();
  thread_.join();
}

void AudioOutput::play_sound(Sound sound, double volume) {
  const std::scoped_lock lock(mixer_mutex_);
  mixer_.add(sound, volume);
  if (!playback_requested_.exchange(true)) wake_.notify();
}

void AudioOutput::fill_audio_buffer(void* audio_output, uint8_t* bytes, int size) {
  AudioOutput& self = *static_cast<AudioOutput*>(audio_output);
  const std::scoped_lock lock(self.mixer_mutex_);
  self.mixer_.render_samples({reinterpret_cast<float*>(bytes), size / sizeof(float)});
}

void AudioOutput::run() {
  while (true) {
    while (!stopping_ && !playback_requested_) wake_.wait_until(kNever);
    if (stopping_) return;
    const SDL_AudioDeviceID device = open_device();
    while (device != 0 && playback_requested_.exchange(false))
      sleep_unless_stopping(kAudioIdleTimeout);
    SDL_AudioQuit();  // Closes the device, and ends the thread with which SDL watches for others.
    if (device != 0) continue;
    sleep_unless_stopping(kAudioRetryInterval);
    const std::scoped_lock lock(mixer_mutex_);
    playback_requested_ = false;
    mixer_.clear();
  }
}

void AudioOutput::sleep_unless_stopping(Millis duration) {
  const Instant deadline = Clock::now() + duration;
  while (!stopping_ && wake_.wait_until(deadline)) {
  }
}

uint32_t AudioOutput::open_device() {
  suppress_alsa_errors();
  if (SDL_AudioInit(nullptr) != 0) return 0;
  const SDL_AudioSpec requested_spec{.freq = Mixer::kSampleRate,
                                     .format = AUDIO_F32SYS,
                                     .channels = 1,
                                     .samples = 512,
                                     .callback = fill_audio_buffer,
                                     .userdata = this};
  const SDL_AudioDeviceID device = SDL_OpenAudioDevice(nullptr, 0, &requested_spec, nullptr, 0);
  if (device != 0) SDL_PauseAudioDevice(device, 0);
  return device;
}

}  // namespace race2048::ui
