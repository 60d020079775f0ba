//! Reads, writes and runs replays of Windup Warren.
