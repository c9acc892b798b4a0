#include "server/web/json.h"

#include <gmock/gmock.h>
#include <google/protobuf/util/json_util.h>
#include <nlohmann/json.hpp>

#include <random>

#include "server/web/web_socket.h"

namespace race2048::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Sets random fields by reflection, so that a field type new to the protocol is covered too.
void fill_random_fields(Message& message, std::mt19937_64& random) {
  const auto& fields = *message.GetReflection();
  for (int index = 0; index < message.GetDescriptor()->field_count(); ++index) {
    const FieldDescriptor* field = message.GetDescriptor()->field(index);
    const bool is_repeated = field->is_repeated();
    const bool is_oneof = field->containing_oneof() != nullptr;
    for (uint64_t count = is_oneof ? random() % 5 / 4 : random() % 3; count > 0; --count) {
      const uint64_t bits = random() >> random() % 64;
      const auto set_or_add = [&](auto set, auto add, auto value) {
        (fields.*(is_repeated ? add : set))(&message, field, value);
      };
      using Fields = google::protobuf::Reflection;
      std::string text = std::string("\"\\\n\x01</script>é熊🂡").substr(bits % 5);
      switch (field->cpp_type()) {
        case FieldDescriptor::CPPTYPE_MESSAGE:
          fill_random_fields(*(is_repeated ? fields.AddMessage(&message, field)
                                           : fields.MutableMessage(&message, field)),
                             random);
          break;
        case FieldDescriptor::CPPTYPE_STRING:
          if (field->type() == FieldDescriptor::TYPE_BYTES) text.append(bits % 3, '\xff');
          is_repeated ? fields.AddString(&message, field, text)
                      : fields.SetString(&message, field, text);
          break;
        case FieldDescriptor::CPPTYPE_ENUM:
          set_or_add(&Fields::SetEnum, &Fields::AddEnum,
                     field->enum_type()->value(
                         static_cast<int>(bits % field->enum_type()->value_count())));
          break;
        case FieldDescriptor::CPPTYPE_BOOL:
          set_or_add(&Fields::SetBool, &Fields::AddBool, bits % 2 == 0);
          break;
        case FieldDescriptor::CPPTYPE_INT32:
          set_or_add(&Fields::SetInt32, &Fields::AddInt32, static_cast<int32_t>(bits));
          break;
        case FieldDescriptor::CPPTYPE_UINT32:
          set_or_add(&Fields::SetUInt32, &Fields::AddUInt32, static_cast<uint32_t>(bits));
          break;
        case FieldDescriptor::CPPTYPE_INT64:
          set_or_add(&Fields::SetInt64, &Fields::AddInt64, static_cast<int64_t>(bits));
          break;
        case FieldDescriptor::CPPTYPE_UINT64:
          set_or_add(&Fields::SetUInt64, &Fields::AddUInt64, bits);
          break;
        default:
          FAIL() << field->full_name() << " has a type that append_json does not know.";
      }
    }
  }
}

TEST(WebJson, IsWhatProtobufsOwnConverterWrites) {
  std::mt19937_64 random(2048);
  for (int round = 0; round < 2000; ++round) {
    pb::ServerMessage message;
    fill_random_fields(message, random);
    std::string actual;
    append_json(*pb::ServerMessage::descriptor(), message.SerializeAsString(), actual);
    std::string expected;
    ASSERT_TRUE(google::protobuf::util::MessageToJsonString(message, &expected).ok());
    ASSERT_EQ(nlohmann::json::parse(actual), nlohmann::json::parse(expected));
  }
}

TEST(WebJson, SkipsAnUnknownFieldAndWritesAnUnknownValueAsItsNumber) {
  pb::Lane lane;
  lane.set_status(static_cast<pb::LaneStatus>(99));
  lane.GetReflection()->MutableUnknownFields(&lane)->AddLengthDelimited(99, "later");
  std::string json;
  append_json(*pb::Lane::descriptor(), lane.SerializeAsString(), json);
  EXPECT_EQ(json, R"({"status":99})");
}

TEST(WebJson, ReadsWhatProtobufsOwnConverterWrites) {
  std::mt19937_64 random(2048);
  pb::ClientMessage read;
  for (int round = 0; round < 1000; ++round) {
    pb::ClientMessage message;
    fill_random_fields(message, random);
    google::protobuf::util::JsonPrintOptions style;
    style.always_print_enums_as_ints = round % 2 == 0;
    style.preserve_proto_field_names = round % 3 == 0;
    std::string text;
    ASSERT_TRUE(google::protobuf::util::MessageToJsonString(message, &text, style).ok());
    ASSERT_TRUE(read_json(text, read)) << text;
    ASSERT_EQ(read.SerializeAsString(), message.SerializeAsString()) << text;
  }
}

TEST(WebJson, TakesAMoveInAnyOrderAndRefusesOneThatIsNearlyRight) {
  pb::ClientMessage read;
  ASSERT_TRUE(read_json(
      R"({"move":{"direction":"DIRECTION_LEFT","attempt":1,"sequence":7,"race":4294967295}})",
      read));
  EXPECT_EQ(read.ShortDebugString(),
            "move { race: 4294967295 attempt: 1 sequence: 7 direction: DIRECTION_LEFT }");
  for (const char* fields : {R"("race":4294967296}})", R"("race":-1}})", R"("race":1.5}})",
                             R"("race":}})", R"("race":1})", R"("race":1}}})",
                             R"("direction":"LEFT"}})", R"("direction":"DIRECTION_UP}})"}) {
    EXPECT_FALSE(read_json(std::string(R"({"move":{)") + fields, read)) << fields;
  }
}

TEST(WebFrames, StateTheirLengthInTheFewestBytes) {
  using namespace std::string_literals;
  constexpr size_t kEnvelope = std::string_view(R"({"chat":{"text":""}})").size();
  for (const auto& [size, header] : {std::pair<size_t, std::string>{125, "\x81\x7D"},
                                     {126, "\x81\x7E\0\x7E"s},
                                     {65535, "\x81\x7E\xFF\xFF"},
                                     {65536, "\x81\x7F\0\0\0\0\0\x01\0\0"s}}) {
    pb::ServerMessage message;
    message.mutable_chat()->set_text(std::string(size - kEnvelope, 'x'));
    std::string frame;
    append_web_frame(message.SerializeAsString(), frame);
    EXPECT_EQ(frame.substr(0, header.size() + 1), header + '{');
    EXPECT_EQ(frame.size(), header.size() + size);
  }
}

}  // namespace
}  // namespace race2048::server
