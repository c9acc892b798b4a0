// Player name rules, and admin commands.
#include <gmock/gmock.h>

#include <format>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

class Host : public testing::Test {
 protected:
  pb::ErrorCode send_host_command(const std::string& text) {
    return host_.request_error_code(
        std::format("host {{token: '{}' {}}}", Simulation::kHostToken, text));
  }

  static pb::Response sign_in(SimulatedClient& client, const std::string& key,
                              const std::string& name, bool claim = false) {
    return client.send_request([&](const auto& callback) {
      client.session->sign_in(Simulation::derive_identity(key), name, false, callback, claim);
    });
  }

  pb::Response sign_in(const std::string& key, const std::string& name) {
    return sign_in(simulation_.connect_with_handshake(), key, name);
  }

  pb::Leaderboard get_leaderboard(pb::Measure measure = pb::MEASURE_BEST) {
    pb::GetLeaderboard query;
    query.set_measure(measure);
    return host_
        .send_request(
            [&](const auto& callback) { host_.session->request_leaderboard(query, callback); })
        .leaderboard();
  }

  Simulation simulation_;
  SimulatedClient& host_ = simulation_.connect_with_handshake();
};

TEST_F(Host, NoNameCanBeImitated) {
  for (const char* name : {"maple", "Alice", "Ian", "cope", "さくら"}) sign_in(name, name);
  for (const char* imitation : {"MAPLE",
                                "ma ple",
                                "ｍａｐｌｅ",
                                "map\u200Ble",
                                "ma\u00ADple",
                                "maple\u3164",
                                "m\u0430ple",
                                "\u041C\u0410\u0420L\u0415",
                                "ma\u03C1le",
                                "mapIe",
                                "map\u0406e",
                                "maple\uFFF9",
                                "maple\U0001D159",
                                "maple\U00013430",
                                "Ali\u0307ce",
                                "𝐦𝐚𝐩𝐥𝐞",
                                "\u13B7\u13AA\u13E2\u13DE\u13AC",
                                "\u0456an",
                                "lan",
                                "\u0441\u043E\u0440\u0435",
                                "c\u0585pe",
                                "さくら\uFE0F"}) {
    EXPECT_EQ(sign_in("other", imitation).error().code(), pb::ERROR_NAME_TAKEN) << imitation;
  }
  for (const char* mixed : {"\u0432e\u0440a", "T\u03BF\u043C", "\u03BAim", "\U0001D159"}) {
    EXPECT_EQ(sign_in("other", mixed).error().code(), pb::ERROR_INVALID_ARGUMENT) << mixed;
  }
}

TEST_F(Host, RealNamesInAnyScriptLiveSideBySide) {
  for (const char* name :
       {"Zoe",    "Zoë",     "Анна",      "Anna",         "Νίκος",      "张伟", "張偉",  "さくら",
        "サクラ", "김민준",  "محمد",      "علی\u200Cرضا", "דוד",        "अर्जुन", "สมชาย", "Nguyễn",
        "Nguyen", "O'Brien", "Ana María", "田中 Ken",     "👩\u200D🚀", "Neil", "Nell",  "Ian",
        "Lan",    "Amie",    "Arnie",     "Анна-Marie",   "Ken太郎",    "p1",   "p2",    "p10"}) {
    EXPECT_EQ(sign_in(name, name).signed_in().player().name(), name);
  }
}

TEST_F(Host, ATakenNameOffersAVariantThatIsFreeAndFits) {
  const std::string longest(limits::kMaxPlayerNameLength, 'x');
  for (const std::string& name : {std::string("maple"), std::string("maple 2"), longest})
    sign_in(name, name);
  EXPECT_EQ(sign_in("other", "maple").error().free_name(), "maple 3");
  EXPECT_TRUE(sign_in("other", sign_in("other", longest).error().free_name()).has_signed_in());
}

TEST_F(Host, AnApprovedClaimGivesTheNewDeviceThePlayerAndTheOldOneLosesIt) {
  const uint64_t id = sign_in("laptop", "maple").signed_in().player().id();
  sign_in("desktop", "stopgap");
  SimulatedClient& desktop = simulation_.connect_with_handshake();
  const pb::Error first = sign_in(desktop, "desktop", "Maple", true).error();
  EXPECT_EQ(first.code(), pb::ERROR_CLAIM_PENDING);
  EXPECT_EQ(send_host_command(std::format("decline: '{}'", first.claim_code())),
            pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(sign_in(desktop, "desktop", "Maple").error().code(), pb::ERROR_NAME_TAKEN);

  const std::string code = sign_in(desktop, "desktop", "Maple", true).error().claim_code();
  EXPECT_EQ(sign_in(desktop, "desktop", "Maple").error().claim_code(), code);
  EXPECT_EQ(send_host_command("approve: 'BBBBBB'"), pb::ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(send_host_command(std::format("approve: '{}'", code)), pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(sign_in(desktop, "desktop", "Maple").signed_in().player().id(), id);
  EXPECT_EQ(sign_in("laptop", "maple").error().code(), pb::ERROR_NAME_TAKEN);
}

TEST_F(Host, ABanTakesEffectAtOnceAndLastsUntilItIsLifted) {
  SimulatedClient& remaining = simulation_.enter_room("maple");
  SimulatedClient& banned = simulation_.enter_room("comet");
  EXPECT_EQ(send_host_command("ban: 'nobody'"), pb::ERROR_NO_SUCH_PLAYER);
  send_host_command("ban: 'COMET'");
  simulation_.run_for(100ms);
  EXPECT_EQ(banned.get_goodbye_code(), pb::ERROR_BANNED);
  EXPECT_EQ(remaining.session->get_room()->members_size(), 1);
  EXPECT_EQ(sign_in("comet", "another name").error().code(), pb::ERROR_BANNED);
  send_host_command("unban: 'comet'");
  EXPECT_TRUE(sign_in("comet", "comet").has_signed_in());
}

TEST_F(Host, ARenameShowsAtOnceAndOutlastsTheNextSignIn) {
  SimulatedClient& client = simulation_.enter_room("rude");
  simulation_.sign_in_player("comet");
  EXPECT_EQ(send_host_command("rename {name: 'rude' new_name: 'Comet'}"), pb::ERROR_NAME_TAKEN);
  send_host_command("rename {name: 'rude' new_name: 'polite'}");
  simulation_.run_for(100ms);
  EXPECT_EQ(client.session->get_room()->members(0).player().name(), "polite");
  EXPECT_EQ(sign_in("rude", "rude").signed_in().player().name(), "polite");
}

TEST_F(Host, AStruckResultGivesWayToTheNextBestAndForfeitsItsRating) {
  SimulatedClient& maple = simulation_.enter_room("maple");
  SimulatedClient& comet = simulation_.enter_room("comet");
  std::vector<uint64_t> scores;
  for (const auto time : {5s, 15s}) {
    simulation_.start_race({&maple, &comet});
    maple.start_bot();
    simulation_.run_for(time);
    maple.bot.reset();
    scores.push_back(simulation_.run_until_saved(maple).own.value().score());
  }
  const pb::Entry best = get_leaderboard().entries(0);
  ASSERT_EQ(best.performance().score(), scores[1]);
  for (int times = 0; times < 2; ++times) {
    EXPECT_EQ(send_host_command(std::format("strike: {}", best.result_id())),
              pb::ERROR_UNSPECIFIED);
    EXPECT_EQ(get_leaderboard().entries(0).performance().score(), scores[0]);
    EXPECT_EQ(get_leaderboard(pb::MEASURE_RATING).entries(0).rating(), 1553);
  }
  EXPECT_EQ(send_host_command("strike: 999"), pb::ERROR_INVALID_ARGUMENT);
}

TEST(NewPlayers, AreRateLimitedPerAddressWhileExistingPlayersSignIn) {
  Simulation simulation({.max_connections_per_address = 3});
  const auto sign_in = [&](const std::string& name, const char* address = "10.0.0.1") {
    SimulatedClient& client = simulation.connect_with_handshake(address);
    const pb::Response response = client.send_request([&](const auto& callback) {
      client.session->sign_in(Simulation::derive_identity(name), name, false, callback);
    });
    client.disconnect();
    simulation.run_for(1ms);
    return response.error().code();
  };
  for (int count = 0; count < 6; ++count)
    ASSERT_EQ(sign_in(std::to_string(count)), pb::ERROR_UNSPECIFIED);
  simulation.run_for(2s);
  EXPECT_EQ(sign_in("seventh"), pb::ERROR_TOO_FAST);
  EXPECT_EQ(sign_in("0"), pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(sign_in("elsewhere", "10.0.0.2"), pb::ERROR_UNSPECIFIED);
  simulation.run_for(10s);
  EXPECT_EQ(sign_in("seventh"), pb::ERROR_UNSPECIFIED);
}

}  // namespace
}  // namespace race2048
