import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { DESKTOP, ROOT, browserTest, url, warren } from "./browser.js";

const STARTER = warren("pack", "Source/rooms/starter.tmx", "-o", "-");
const linkTo = (bytes) => `#play=1.${deflateSync(bytes).toString("base64url")}`;

async function copiedLink(tab) {
  await tab.page.waitForSelector("#link");
  return tab.page.inputValue("#link");
}

browserTest("a link opens a room or a scene of the Lab, and the menu gives that link", DESKTOP, async (open) => {
  const tab = await open();
  for (const [name, place] of [["tick-tock", "room tick-tock"], ["meadow", "meadow"], ["hills", "hills"]]) {
    await tab.go(`#room=${name}`);
    await tab.run(2);
    assert.equal(await tab.place(), place);
    await tab.press("Menu");
    await tab.press("Copy a link");
    assert.equal(await copiedLink(tab), `${url}#room=${name}`);
  }
  await tab.go("#room=<img src=x>");
  assert.equal(await tab.notice(), "There is no room called “<img src=x>”.");
});

browserTest("a dropped room is played and kept, and its link opens it for a stranger", DESKTOP, async (open) => {
  const maker = await open();
  await maker.drop("<b>mine.wwr", STARTER);
  assert.equal(await maker.notice(), "“<b>mine.wwr” is now one of your rooms.");
  await maker.run(20);
  const picture = await maker.picture();

  await maker.go("");
  await maker.press("Menu");
  assert.deepEqual(await maker.page.locator("#room-list span").allTextContents(), ["<b>mine"]);
  await maker.press("Link");
  const stranger = await open(await copiedLink(maker), { stranger: true });
  await stranger.run(20);
  assert.equal(await stranger.place(), "room my-room");
  assert(picture === (await stranger.picture()));

  await stranger.press("Menu");
  const labels = () => stranger.page.locator("#room-list li > *").allTextContents();
  await stranger.press("Keep");
  assert.deepEqual(await labels(), ["my-room", "Play", "Link", "Remove"]);
  await stranger.press("Remove");
  assert.deepEqual(await labels(), ["my-room", "Play", "Link", "Keep"]);
});

browserTest("a shared set of rooms is played in order", DESKTOP, async (open) => {
  const rooms = ["Source/rooms/1-1-first-turn.tmx", "Source/rooms/starter.tmx"];
  const tab = await open(linkTo(warren("pack-set", "--name", "Two", ...rooms, "-o", "-")));
  await tab.finishFirstRoom();
  assert.equal(await tab.place(), "room my-room");
  // It was a player's copy of the campaign's first room, so the campaign has not moved.
  assert.match(await tab.progress(), /finished: 0 of/);
});

browserTest("a link of version 1 still opens", DESKTOP, async (open) => {
  const tab = await open(readFileSync(new URL("fixtures/link-1.txt", import.meta.url), "utf8").trim());
  await tab.run(2);
  assert.equal(await tab.place(), "room my-room");
});

browserTest("a damaged or oversized room gets a message, and the game goes on", DESKTOP, async (open) => {
  const altered = Buffer.from(STARTER);
  altered[40] ^= 1;
  const tab = await open();
  for (const [link, cause] of [
    [linkTo(STARTER).slice(0, -9), /damaged or was cut short/],
    ["#play=1.%%%", /damaged or was cut short/],
    ["#play=", /damaged or was cut short/],
    ["#play=2.AAAA", /later version/],
    [linkTo(altered), /damaged/],
    [linkTo(Buffer.alloc(20 << 20)), /larger than the 64 KB/],
  ]) {
    await tab.page.evaluate((link) => (location.hash = link), link);
    assert.match(await tab.notice(), cause);
  }
  for (const [name, bytes, cause] of [
    ["altered.wwr", altered, /^“altered.wwr” cannot be opened: .*damaged/],
    ["empty.wwr", "", /^“empty.wwr” cannot be opened: /],
    ["big.wwr", Buffer.alloc(65537), /larger than the 64 KB/],
    ["starter.tmx", readFileSync(`${ROOT}Source/rooms/starter.tmx`), /warren pack/],
  ]) {
    await tab.drop(name, bytes);
    assert.match(await tab.notice(), cause);
  }
  await tab.run(2);
  assert.equal(await tab.place(), "title");
  assert.equal(await tab.page.evaluate(() => localStorage.length), 0);
});
