#include "client/ui/render/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <hb.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "client/ui/platform/sdl.h"
#include "shared/base/translate.h"
#include "shared/wire/text.h"

namespace race2048::ui {
namespace {

constexpr size_t kMaxCachedWidths = 4096;
constexpr char32_t kFirstIdeographic = 0x3000;

using Pattern = Owned<FcPattern, FcPatternDestroy>;

const FcChar8* to_fc_string(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

struct Face {
  Owned<TTF_Font, TTF_CloseFont> font;
  int pixels = 0;

  TTF_Font* get_sized_font(int requested) {
    if (std::exchange(pixels, requested) != requested) TTF_SetFontSize(font.get(), requested);
    return font.get();
  }

  bool has_glyph(char32_t code_point) const {
    return TTF_GlyphIsProvided32(font.get(), code_point) != 0;
  }
};

struct Run {
  Face* face;
  hb_script_t script;
  std::u32string text;

  bool is_right_to_left() const {
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
  }

  // Arabic joins its letters and Devanagari reorders them only if the shaper is told the script.
  TTF_Font* prepare_font(int pixels) const {
    TTF_Font* sized = face->get_sized_font(pixels);
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    std::array<char, 5> tag{};
    hb_tag_to_string(script, tag.data());
    TTF_SetFontScriptName(sized, tag.data());
    TTF_SetFontDirection(sized, is_right_to_left() ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
#endif
    return sized;
  }
};

// Reverses each sequence of right-to-left runs into visual order.
void reorder_rtl_runs(std::vector<Run>& runs) {
  for (auto first = runs.begin(); first != runs.end();) {
    auto end = std::next(first);
    for (auto next = end; first->is_right_to_left() && next != runs.end(); ++next) {
      if (next->is_right_to_left()) end = std::next(next);
      if (!next->is_right_to_left() && next->text != U" ") break;
    }
    std::reverse(first, end);
    first = end;
  }
}

class SystemFonts final : public Fonts {
 public:
  SystemFonts() { TTF_Init(); }

  ~SystemFonts() override {
    faces_.clear();
    TTF_Quit();
  }

  bool is_usable() { return find_face(U'a', false) != nullptr && find_face(U'a', true) != nullptr; }

  int measure_text(std::string_view text, Font font) override {
    if (widths_.size() > kMaxCachedWidths) widths_.clear();
    std::string key = std::to_string(font.pixels) + (font.bold ? 'b' : 'r');
    const auto [cached, is_new] = widths_.try_emplace(std::move(key.append(text)), 0);
    if (!is_new) return cached->second;
    for (const Run& run : split_into_runs(text, font.bold)) {
      int run_width = 0;
      TTF_SizeUTF8(run.prepare_font(font.pixels), to_utf8(run.text).c_str(), &run_width, nullptr);
      cached->second += run_width;
    }
    return cached->second;
  }

  void render_text(std::string_view text, Font font, SDL_Surface& target) override {
    int x = 0;
    for (const Run& run : split_into_runs(text, font.bold)) {
      TTF_Font* sized = run.prepare_font(font.pixels);
      const Surface glyphs(
          TTF_RenderUTF8_Blended(sized, to_utf8(run.text).c_str(), {255, 255, 255, 255}));
      if (!glyphs) continue;  // It has no width.
      SDL_Rect destination{x, font.get_baseline() - TTF_FontAscent(sized), 0, 0};
      SDL_SetSurfaceBlendMode(glyphs.get(), SDL_BLENDMODE_NONE);
      SDL_BlitSurface(glyphs.get(), nullptr, &target, &destination);
      x += glyphs->w;
    }
  }

 private:
  std::vector<Run> split_into_runs(std::string_view text, bool bold) {
    std::vector<Run> runs;
    Face* default_face = find_face(U'a', bold);
    for (const char32_t code_point : to_code_points(text)) {
      Face* face = default_face->has_glyph(code_point) ? default_face : find_face(code_point, bold);
      if (face == nullptr) face = default_face;
      hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
      if (script == HB_SCRIPT_COMMON) script = HB_SCRIPT_LATIN;
      // An accent stays with its letter.
      const bool continues =
          !runs.empty() && (script == HB_SCRIPT_INHERITED ||
                            (runs.back().face == face && runs.back().script == script));
      if (!continues) runs.push_back({face, script, {}});
      runs.back().text += code_point;
    }
    reorder_rtl_runs(runs);
    return runs;
  }

  Face* find_face(char32_t code_point, bool bold) {
    const auto [cached_face, is_new] = face_by_code_point_.try_emplace({code_point, bold}, nullptr);
    if (is_new) cached_face->second = match_face(code_point, bold);
    return cached_face->second;
  }

  Face* match_face(char32_t code_point, bool bold) {
    const Pattern requested(
        FcNameParse(to_fc_string("Clear Sans,sans-serif:color=false:outline=true")));
    const Owned<FcCharSet, FcCharSetDestroy> characters(FcCharSetCreate());
    FcCharSetAddChar(characters.get(), code_point);
    FcPatternAddCharSet(requested.get(), FC_CHARSET, characters.get());
    FcPatternAddInteger(requested.get(), FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    // The same character is drawn differently in Chinese and in Japanese.
    // TRANSLATORS: this language's own code, such as ja. It picks the fonts.
    if (code_point >= kFirstIdeographic)
      FcPatternAddString(requested.get(), FC_LANG, to_fc_string(tr("en-us")));
    FcConfigSubstitute(config_.get(), requested.get(), FcMatchPattern);
    FcDefaultSubstitute(requested.get());

    FcResult result = FcResultNoMatch;
    const Pattern found(FcFontMatch(config_.get(), requested.get(), &result));
    FcChar8* file = nullptr;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch) {
      return nullptr;
    }
    int index = 0;
    FcPatternGetInteger(found.get(), FC_INDEX, 0, &index);
    return load_face(reinterpret_cast<const char*>(file), index);
  }

  Face* load_face(const char* file, int index) {
    Face& face = faces_[{file, index}];
    if (!face.font) {
      face.font.reset(TTF_OpenFontIndex(file, 1, index));
      if (!face.font) return nullptr;
      TTF_SetFontHinting(face.font.get(), TTF_HINTING_LIGHT);
    }
    return &face;
  }

  Owned<FcConfig, FcConfigDestroy> config_{FcInitLoadConfigAndFonts()};
  std::map<std::pair<std::string, int>, Face> faces_;
  std::map<std::pair<char32_t, bool>, Face*> face_by_code_point_;
  std::unordered_map<std::string, int> widths_;
};

}  // namespace

Result<std::unique_ptr<Fonts>> Fonts::open() {
  auto fonts = std::make_unique<SystemFonts>();
  if (!fonts->is_usable()) return Failure{"No font is installed. Install one, such as Clear Sans."};
  return std::unique_ptr<Fonts>(std::move(fonts));
}

}  // namespace race2048::ui
