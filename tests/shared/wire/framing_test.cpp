#include "shared/wire/framing.h"

#include <gtest/gtest.h>

#include "proto/protocol.pb.h"

namespace race2048 {
namespace {

// Returns the payloads in `bytes`, fed to a FrameReader at most `chunk_size` bytes at a time.
std::vector<std::string> read_in_chunks(std::string_view bytes, size_t chunk_size,
                                        size_t max_payload = 4096) {
  FrameReader reader(max_payload);
  std::vector<std::string> payloads;
  while (!bytes.empty()) {
    const std::span<char> buffer = reader.prepare_buffer();
    const size_t copied = bytes.copy(buffer.data(), std::min(chunk_size, buffer.size()));
    reader.commit_bytes(copied);
    bytes.remove_prefix(copied);
    std::string_view payload;
    for (auto read_result = reader.read_frame(payload);
         read_result != FrameReader::ReadResult::NeedMore;
         read_result = reader.read_frame(payload)) {
      if (read_result == FrameReader::ReadResult::TooLarge) return {"too large"};
      payloads.emplace_back(payload);
    }
  }
  return payloads;
}

TEST(Framing, PayloadsDoNotDependOnChunkSize) {
  std::string stream;
  std::vector<std::string> expected;
  for (const size_t size : {0, 1, 125, 126, 300, 4093, 2, 4093}) {
    pb::Error message;
    message.set_message(std::string(size, 'x'));
    stream += encode_frame(message);
    expected.push_back(message.SerializeAsString());
  }
  for (const size_t chunk_size : {1, 2, 7, 255, 256, 100000}) {
    EXPECT_EQ(read_in_chunks(stream, chunk_size), expected) << chunk_size;
  }
}

TEST(Framing, RefusesAnOversizedFrameFromItsLengthAlone) {
  const std::vector<std::string> rejected{"too large"};
  EXPECT_EQ(read_in_chunks("\x81\x20", 1), rejected);
  EXPECT_EQ(read_in_chunks("\xff\xff\xff\xff\xff", 1), rejected);
  EXPECT_EQ(read_in_chunks("\x81\x80\x80\x80\x10", 1), rejected);  // 1 in its low 32 bits.
}

TEST(Framing, DoesNotAllocateTheDeclaredFrameLength) {
  FrameReader reader(1 << 20);
  std::string_view("\xff\xff\x3f").copy(reader.prepare_buffer().data(), 3);
  reader.commit_bytes(3);
  std::string_view payload;
  EXPECT_EQ(reader.read_frame(payload), FrameReader::ReadResult::NeedMore);
  EXPECT_LT(reader.prepare_buffer().size(), 1024);
}

}  // namespace
}  // namespace race2048
