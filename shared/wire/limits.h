// Protocol constants, size limits, rate limits and timeouts. docs/reliability.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "shared/base/time.h"
#include "shared/base/token_bucket.h"

namespace race2048 {

inline constexpr uint32_t kProtocolVersion = 2;
inline constexpr uint16_t kDefaultPort = 20480;
inline constexpr uint16_t kDiscoveryPort = 20480;
inline constexpr uint16_t kDefaultWebPort = 2048;

namespace limits {

// Sizes. The largest real messages are a line of chat (800 bytes) and a full room (55 KB).
inline constexpr size_t kMaxClientFrameBytes = 4096;
inline constexpr size_t kMaxWebMessageBytes = kMaxClientFrameBytes;
inline constexpr size_t kMaxHttpHeaderBytes = 16384;  // Allows for other local sites' cookies.
inline constexpr size_t kMaxHttpHeaderFields = 128;
inline constexpr size_t kMaxHttpTargetBytes = 2048;
inline constexpr size_t kMaxQueryParameters = 32;
inline constexpr size_t kMaxServerFrameBytes = 131072;
inline constexpr size_t kMaxSendQueueBytes = 262144;  // On top of the kernel's own buffer.
inline constexpr size_t kDatagramBytes = 1200;        // Below the MTU of any link.
inline constexpr size_t kMaxPlayerNameLength = 24;    // In code points.
inline constexpr size_t kMaxRoomNameLength = 40;
inline constexpr size_t kMaxServerNameLength = 40;
inline constexpr size_t kMaxAddressLength = 260;
inline constexpr size_t kMaxChatLength = 200;
inline constexpr size_t kMaxChatHistoryLines = 30;  // Sent to a member on joining.
inline constexpr size_t kMaxPageRows = 100;
inline constexpr size_t kMaxPendingClaims = 100;
inline constexpr size_t kMaxChartPoints = 100;
inline constexpr size_t kMaxReplayBytes = size_t{16} << 20;  // The longest solo game is half of it.
inline constexpr size_t kReplayChunkBytes = 100000;

// Counts.
inline constexpr size_t kMaxRoomPlayers = 64;
inline constexpr size_t kMaxRoomSpectators = 256;
inline constexpr size_t kMaxRoomMembers = kMaxRoomPlayers + kMaxRoomSpectators;
inline constexpr size_t kMaxAnonymousSpectators = 256;
inline constexpr size_t kMaxKickedPlayers = 1024;  // Per room; the oldest is evicted.
inline constexpr uint32_t kMaxSeriesRaces = 15;
inline constexpr size_t kMaxSeriesScores = 2 * kMaxRoomPlayers;  // The lowest is evicted.
inline constexpr size_t kMaxRooms = 4096;
inline constexpr size_t kMaxServerBots = 1024;  // Across all rooms: the capacity of one core.
inline constexpr size_t kMaxConnections = 16384;
inline constexpr size_t kMaxHttpConnections = 4096;    // Until they become WebSockets.
inline constexpr int kMaxConnectionsPerAddress = 512;  // Allows a full room behind one NAT.
// API responses that are being sent. Each holds up to 300 KB while its reader is slow.
inline constexpr int kMaxApiResponses = 256;
inline constexpr int kMaxApiResponsesPerAddress = 128;
// Addresses, and players, with rate limit state. The least recently used is evicted.
inline constexpr size_t kMaxRateLimitEntries = 2 * kMaxConnections;
inline constexpr size_t kMaxResendableMoves = 4096;  // Kept by a client in case of a server crash.
inline constexpr int kMaxStoreRequestsPerConnection = 4;
inline constexpr size_t kMaxQueuedStoreRequests = kMaxConnections;
inline constexpr size_t kMaxUnsavedRaces = 4096;   // No race starts while this many are unsaved.
inline constexpr size_t kMaxSoloEvents = 2000000;  // Ends the game; six days of continuous play.
inline constexpr size_t kMaxDiscoveredServers = 64;
inline constexpr size_t kMaxUnreadMessages = 200000;  // Two minutes of updates for 64 lanes.
inline constexpr size_t kMaxUnreadBytes = size_t{32} << 20;

// Throttling rates, per player, or per connection before sign-in. Reads from a faster client are
// delayed; no message is dropped.
inline constexpr int kRaceMovesPerSecond = 10;  // At higher rates, random input wins races.
inline constexpr int kUnrestrictedMovesPerSecond = 60;
inline constexpr int kMoveBurstSeconds = 2;
inline constexpr Rate kOtherMessageRate{.per_second = 50, .burst = 200};
// Requests that start or end a game, change rooms, or replay a game.
inline constexpr Rate kExpensiveRequestRate{.per_second = 1, .burst = 60};
inline constexpr Rate kDiscoveryResponseRate{.per_second = 500,
                                             .burst = 200};  // Per address; excess is dropped.

// Rates past which a request is refused.
inline constexpr Rate kPlayerChatRate{.per_second = 1, .burst = 5};
inline constexpr Rate kRoomChatRate{.per_second = 20, .burst = 100};
inline constexpr Rate kInvalidRoomCodeRate{.per_second = 0.2, .burst = 20};  // Per address.
// New players, new names and claims, per address. The burst is twice its connections.
inline constexpr double kNewNamesPerSecond = 0.1;

// Rates per address, past which a request is refused. An IPv6 /64 is one address. They grow in
// proportion when a server allows more than kMaxConnectionsPerAddress.
inline constexpr Rate kConnectionRate{.per_second = 200, .burst = 4096};  // Native and WebSocket.
inline constexpr Rate kSignInRate{.per_second = 200, .burst = 2048};
inline constexpr Rate kQueryRate{.per_second = 500, .burst = 2048};
inline constexpr Rate kReplayPieceRate{.per_second = 20, .burst = 1024};
// All other requests. The two are separate so that anonymous clients cannot lock players out.
inline constexpr Rate kAnonymousRequestRate{.per_second = 500, .burst = 2048};
inline constexpr Rate kPlayerRequestRate{.per_second = 1000, .burst = 8192};
inline constexpr Rate kNewRoomRate{.per_second = 10, .burst = 1024};
inline constexpr Rate kRaceStartRate{.per_second = 30, .burst = 2048};
// Loading the page takes about 40 requests.
inline constexpr Rate kHttpRequestRate{.per_second = 1000, .burst = 16384};
// The API, QR codes and metrics.
inline constexpr Rate kDynamicHttpRequestRate{.per_second = 100, .burst = 1024};

// Timeouts and intervals.
inline constexpr Millis kConnectTimeout{5000};
inline constexpr Millis kHandshakeTimeout{5000};
inline constexpr Millis kHttpTimeout{10000};  // To read a request or write one response chunk.
inline constexpr Millis kPingInterval{1000};
inline constexpr Millis kServerIdleTimeout{4000};  // Detected within kPingInterval / 2.
inline constexpr Millis kReconnectDelay{400};
inline constexpr Millis kAwayTimeout{4000};  // An idle client is then marked as away.
inline constexpr Millis kSeatTimeout{60000};
// A member who is away for longer than kSeatTimeout is inactive, and is removed after this. In a
// running series the membership lasts until the series ends.
inline constexpr Millis kMembershipTimeout{1800000};
inline constexpr Millis kSeriesStartCountdown{20000};  // Once two thirds of the racers are ready.
inline constexpr Millis kMinResultsTime{4000};         // Before a series goes on by itself.
// A longer gap between two turns of the server's event loop is an interruption.
inline constexpr Millis kMaxEventLoopGap{2000};
inline constexpr Millis kCountdown{3000};
inline constexpr Millis kRacerReconnectTimeout{20000};  // After an interruption.
inline constexpr Millis kIdleTimeout{15000};
inline constexpr Millis kResponseTimeout{15000};
inline constexpr Millis kMaxLaneUpdateDelay{50};
inline constexpr Millis kJournalInterval{250};
inline constexpr Millis kMaxRaceDuration{600000};

}  // namespace limits
}  // namespace race2048
