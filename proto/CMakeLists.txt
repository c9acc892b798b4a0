set(generated "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
file(GLOB protos CONFIGURE_DEPENDS *.proto)

set(outputs)
foreach(proto IN LISTS protos)
  cmake_path(GET proto STEM stem)
  list(APPEND outputs "${generated}/proto/${stem}.pb.cc" "${generated}/proto/${stem}.pb.h")
endforeach()

add_custom_command(
  OUTPUT ${outputs}
  COMMAND protobuf::protoc "--proto_path=${PROJECT_SOURCE_DIR}" "--cpp_out=${generated}" ${protos}
  DEPENDS ${protos}
  COMMENT "Generating the protocol"
  VERBATIM)

add_library(proto STATIC ${outputs})
set_target_properties(proto PROPERTIES UNITY_BUILD OFF)  # Generated files reuse static names.
target_include_directories(proto SYSTEM PUBLIC "${generated}")
target_link_libraries(proto PUBLIC protobuf::libprotobuf)
