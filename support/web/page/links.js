// Links into the game. The part after `#` never reaches the host, and any static host allows it.
//
//   #room=first-turn   a level of the game, or a scene of the Lab, by name
//   #play=1.eJxz…      a room's own file: the format's version, then zlib in base64

import { compress, decompress, fromBase64, toBase64 } from "./bytes.js";

const VERSION = "1";
/** The largest room file that the Playdate reads. */
export const MOST_ROOM_BYTES = 64 * 1024;
/** Why a larger one is refused. */
export const TOO_LARGE = `it is larger than the ${MOST_ROOM_BYTES / 1024} KB that a room may be`;

/** @param {string} name */
export function linkToLevel(name) {
  return new URL(`#${new URLSearchParams({ room: name })}`, location.href).href;
}

/** @param {Uint8Array} bytes */
export async function linkToRoomFile(bytes) {
  return new URL(`#play=${VERSION}.${toBase64(await compress(bytes))}`, location.href).href;
}

/**
 * What a link opens, or null if it is to the page alone.
 * @param {string} hash
 * @returns {Promise<{level: string} | {roomFile: Uint8Array} | {fault: string} | null>}
 */
export async function readLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [level, packed] = [fields.get("room"), fields.get("play")];
  if (packed === null) return level === null ? null : { level: level.trim() };

  const [version, data = ""] = packed.split(".");
  if (/^\d+$/.test(version) && Number(version) > Number(VERSION)) {
    return { fault: "it was made by a later version of the game" };
  }
  if (data.length > 2 * MOST_ROOM_BYTES) return { fault: TOO_LARGE };
  try {
    const roomFile = await decompress(fromBase64(data), MOST_ROOM_BYTES);
    return roomFile ? { roomFile } : { fault: TOO_LARGE };
  } catch {
    return { fault: "the link is damaged or was cut short. Ask for it to be sent again" };
  }
}

/** Takes the link out of the address, so that reloading the page goes to the title screen. */
export function forgetLink() {
  history.replaceState(null, "", location.pathname + location.search);
}
