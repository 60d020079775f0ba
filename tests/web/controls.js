import assert from "node:assert/strict";
import { DESKTOP, SIDEWAYS, UPRIGHT, browserTest } from "./browser.js";

const [LEFT, RIGHT, UP, B, A] = [1, 2, 4, 16, 32];
const turned = (inputs) => Math.round(inputs.reduce((sum, { crank }) => sum + crank, 0));

/** Real touches, several at once. A place is an element and a point in it, with its edges at ±1. */
async function fingersOn(tab) {
  const session = await tab.page.context().newCDPSession(tab.page);
  const down = new Map();
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const boxes = {};
  return {
    async put(id, selector, x = 0, y = 0) {
      const box = (boxes[selector] ??= await tab.page.locator(selector).boundingBox());
      const type = down.has(id) ? "touchMove" : "touchStart";
      down.set(id, { id, x: box.x + ((x + 1) * box.width) / 2, y: box.y + ((y + 1) * box.height) / 2 });
      await send(type, [...down.values()]);
    },
    async lift(id) {
      await send("touchEnd", [down.get(id)]);
      down.delete(id);
    },
    /** Circles the crank, 10° in each frame. */
    async crank(id, degrees) {
      const inputs = [];
      for (let angle = 0; angle <= Math.abs(degrees); angle += 10) {
        const radians = (Math.sign(degrees) * angle * Math.PI) / 180;
        await this.put(id, "#crank", 0.7 * Math.sin(radians), -0.7 * Math.cos(radians));
        inputs.push(...(await tab.run(1)));
      }
      await this.lift(id);
      return [...inputs, ...(await tab.run(10))];
    },
  };
}

browserTest("a room is finished by keyboard, and is still finished after a reload", DESKTOP, async (open) => {
  const tab = await open("#room=first-turn");
  assert.match(await tab.progress(), /finished: 0 of/);
  await tab.finishFirstRoom();
  await tab.go("");
  await tab.run(5);
  assert.equal(await tab.place(), "title");
  assert.match(await tab.progress(), /finished: 1 of/);
});

browserTest("B with the crank rewinds, by keyboard and by touch", SIDEWAYS, async (open) => {
  const tab = await open("#room=first-turn");
  const fingers = await fingersOn(tab);
  const start = [0, 100, 90, 90];
  const byKeyboard = () => tab.hold(["z", "q"], 150);
  const byTouch = async () => {
    await fingers.put(0, "#left-b");
    await fingers.crank(1, -360);
    await fingers.lift(0);
  };
  await tab.run(2);
  const withBunny = await tab.picture(start);
  // How many pixels around the start differ. The bunny may come back in another pose.
  const change = async () => [...(await tab.picture(start))].filter((bit, at) => bit !== withBunny[at]).length;
  for (const rewind of [byKeyboard, byTouch]) {
    await tab.hold(["ArrowRight"], 50);
    const whileAway = await change();
    await rewind();
    await tab.wait(1);
    assert((await change()) < whileAway / 2, rewind.name);
  }
  await tab.finishFirstRoom();
  assert.match(await tab.progress(), /finished: 1 of/);
});

for (const [name, device] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  browserTest(`a room is finished by touch, ${name}`, device, async (open) => {
    const tab = await open("#room=first-turn");
    const fingers = await fingersOn(tab);
    await fingers.put(0, "#dpad", 0.7, 0);
    await tab.run(57);
    await fingers.lift(0);
    assert.equal(turned(await fingers.crank(1, 390)), 390);
    await fingers.put(0, "#dpad", 0.7, 0.2);
    await tab.run(160);
    await fingers.lift(0);
    await tab.wait(8);
    assert.match(await tab.progress(), /finished: 1 of/);
  });

  browserTest(`the d-pad, A, B and the crank work at once, ${name}`, device, async (open) => {
    const tab = await open("#room=yard");
    const fingers = await fingersOn(tab);
    await fingers.put(0, "#dpad", -0.6, -0.6);
    await fingers.put(1, "#a");
    await fingers.put(2, device === SIDEWAYS ? "#left-b" : "#b");
    const inputs = await fingers.crank(3, -30);
    assert.equal(turned(inputs), -30);
    assert(inputs.every(({ buttons }) => buttons === LEFT + UP + A + B));
    // A thumb that slides off the d-pad still holds it.
    await fingers.put(0, "#dpad", 1.4, 0);
    await fingers.lift(1);
    assert.equal((await tab.run(1))[0].buttons, RIGHT + B);
  });
}

browserTest("a tap lasts one frame, the wheel turns the crank, and losing focus lets go", DESKTOP, async (open) => {
  const tab = await open("#room=first-turn");
  await tab.keyboard.press("Space");
  assert.deepEqual((await tab.run(2)).map(({ buttons }) => buttons), [A, 0]);

  await tab.keyboard.press("c");
  assert.equal((await tab.run(1))[0].docked, 1);
  await tab.page.evaluate(() => void (window.wheeled = new Promise((done) => addEventListener("wheel", () => done()))));
  await tab.page.mouse.wheel(0, -300);
  await tab.page.evaluate(() => wheeled);
  const inputs = await tab.run(30);
  assert.deepEqual([turned(inputs), inputs[0].docked], [45, 0]);

  await tab.keyboard.down("ArrowLeft");
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.equal((await tab.run(1))[0].buttons, 0);
});

browserTest("a gamepad plays, cranks and works the menu", DESKTOP, async (open) => {
  const tab = await open("#room=first-turn");
  const play = async (pressed, axes = [0, 0, 0, 0]) => {
    await tab.page.evaluate(([pressed, axes]) => {
      const buttons = Array.from({ length: 17 }, (_, button) => ({ pressed: pressed.includes(button) }));
      navigator.getGamepads = () => [null, { index: 1, buttons, axes }];
    }, [pressed, axes]);
    return tab.run(10);
  };
  assert.equal((await play([0, 12], [0.9, 0.1, 0, -1]))[0].buttons, A + UP + RIGHT);
  assert.equal(turned(await play([], [0, 0, 1, 0])), 90);
  assert(turned(await play([6])) < -20);

  assert.deepEqual(await play([9]), []);
  // Down twice to "Room map", and A. The game must not see that press.
  for (const pressed of [[13], [], [13]]) await play(pressed);
  assert((await play([0])).every(({ buttons }) => buttons === 0));
  await tab.run(60);
  assert.equal(await tab.place(), "map");
});

browserTest("the menu pauses the game, and has its items", DESKTOP, async (open) => {
  const tab = await open("#room=first-turn");
  await tab.keyboard.press("v");
  await tab.keyboard.press("Escape");
  assert.deepEqual(await tab.run(10), []);
  assert.deepEqual(await tab.page.locator("#game-items > *").allTextContents(), ["RestartBackspace", "Room mapM", "X-rayV"]);
  assert(await tab.page.getByLabel("X-ray").isChecked());
  await tab.press("Room map");
  // Space is A again, and does not press the menu's button.
  assert.equal((await tab.hold(["Space"], 1))[0].buttons, A);
  await tab.run(60);
  assert.equal(await tab.place(), "map");
});
