// Bytes as text, and compressed.

/**
 * Base64 in the alphabet for URLs, with no padding.
 * @param {Uint8Array} bytes
 */
export function toBase64(bytes) {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Throws if the text is not what `toBase64` makes.
 * @param {string} text
 */
export function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
}

/** @param {Uint8Array} bytes */
export function toBlob(bytes) {
  return new Blob([bytes.slice()], { type: "application/octet-stream" });
}

/**
 * Compresses in zlib's format, which has a checksum.
 * @param {Uint8Array} bytes
 */
export async function compress(bytes) {
  const stream = toBlob(bytes).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Undoes `compress`. Returns null as soon as the result is longer than `limit`, and throws if the
 * bytes are damaged.
 * @param {Uint8Array} bytes
 * @param {number} limit
 */
export async function decompress(bytes, limit) {
  const reader = toBlob(bytes).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    length += next.value.length;
    if (length > limit) {
      await reader.cancel();
      return null;
    }
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
