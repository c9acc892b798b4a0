// Graphics and audio platform functions that SDL does not provide.
#pragma once

namespace race2048 {

// Checks device files, to avoid loading OpenGL on a machine without a GPU.
bool has_graphics_device();

// ALSA otherwise prints many errors to stderr on a machine without a sound card.
void suppress_alsa_errors();

}  // namespace race2048
