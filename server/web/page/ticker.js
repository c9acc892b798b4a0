// A worker, since a hidden tab's own timers are slowed so far that the server would hang up.
setInterval(() => postMessage(0), 500);
