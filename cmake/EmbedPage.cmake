# A script that writes the page's files into one C++ file, without their block comments and indents,
# both plain and gzipped. Takes -DDIRECTORY, -DFILES and -DOUTPUT.

set(entries "")
foreach(file IN LISTS FILES)
  file(READ "${DIRECTORY}/${file}" body)
  string(REGEX REPLACE "/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" body "${body}")
  string(REGEX REPLACE "\n[ \n]+" "\n" body "${body}")
  string(SHA1 hash "${body}")
  string(SUBSTRING "${hash}" 0 16 hash)

  file(WRITE "${OUTPUT}.plain" "${body}")
  file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.gz" PATHS "${OUTPUT}.plain" FORMAT raw COMPRESSION GZip)
  file(READ "${OUTPUT}.gz" gzipped HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" gzipped "${gzipped}")
  string(APPEND entries
         "    {\"/${file}\", R\"asset(${body})asset\", \"${gzipped}\"sv, \"${hash}\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"server/web/assets.h\"

std::span<const race2048::server::Asset> race2048::server::get_page_assets() {
  using namespace std::string_view_literals;
  static constexpr Asset kAssets[] = {
${entries}  };
  return kAssets;
}
")
