#include "shared/wire/errors.h"

namespace race2048 {

pb::Error make_error(pb::ErrorCode code, const Error& error) {
  pb::Error encoded;
  encoded.set_code(code);
  encoded.set_message(error.message);
  if (error.localized) {
    pb::LocalizedMessage& localized = *encoded.mutable_localized();
    localized.set_id(std::string(error.localized->id.get_entry().id));
    for (const Count count : error.localized->arguments)
      localized.add_arguments()->set_count(count.value);
  }
  return encoded;
}

std::string translate_error(const pb::Error& error) {
  const auto id = MessageId::find(error.localized().id());
  if (!id) return error.message();
  LocalizedMessage message{*id};
  for (const auto& argument : error.localized().arguments())
    message.arguments.push_back({argument.count()});
  return translate_message(message);
}

}  // namespace race2048
