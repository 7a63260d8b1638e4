// The editor as a user works in it. Each test goes on from where the last one ended.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { eventually, Session } from './session.js';

const options = ['--size', '192x108', '--quality', 'low'];
const session = new Session();
const original = session.read();

const press = (keys) => session.page.keyboard.press(keys);
const expectValue = (path, name, value) => eventually(async () => assert.deepEqual(await session.valueOf(path, name), value));
const expectSelected = (name) => session.page.locator('#inspector .title').getByText(name, { exact: true }).waitFor();
const pixels = () => session.page.locator('#viewport canvas').evaluate((canvas) => canvas.toDataURL());

async function type(name, text) {
  await session.field(name).fill(text);
  await press('Enter');
}

async function answer(name) {
  await session.page.locator('dialog input').fill(name);
  await press('Enter');
}

async function middleOf(selector) {
  const { x, y, width, height } = await session.page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** What the engine draws at a point of the world. */
async function sourceAt(point) {
  const { x, y, width, height } = await session.page.locator('#viewport').boundingBox();
  const [across, down] = (await session.projector())(point);
  const { size } = await session.call('camera.set');
  const hit = await session.call('pick', { x: Math.floor((across - x) / width * size[0]), y: Math.floor((down - y) / height * size[1]) });
  return hit?.node?.source;
}

before(async () => {
  await session.start(options);
  await session.settle();
});
after(() => session.close());

test('a click selects an instance, and a double click goes into it', async () => {
  await session.row('bakery').dblclick();
  await expectSelected('bakery');
  await press('Escape');
  await press('G');
  await session.settle();
  const roof = (await session.projector())([-17, 3.25, -9]);
  await session.page.mouse.click(...roof);
  await expectSelected('bakery');
  await press('Escape');
  await session.page.mouse.dblclick(...roof);
  await expectSelected('bakery/kiosk');
  assert.equal(await session.row('bakery/kiosk').getAttribute('aria-selected'), 'true');
  await press('G');
  await press('Escape');
  await session.page.locator('.marker[data-path="bakery/left/bulb"]').click();
  await expectSelected('bakery/left/bulb');
});

test('a handle moves a node to the grid, the engine draws it there, and the save is one line', async () => {
  await session.row('bakery').click();
  await expectSelected('bakery');
  const project = await session.projector();
  const earlier = await pixels();
  const tip = await middleOf('.handle[data-along=z] .solid');
  const reach = [...Array(200).keys()].map((step) => step / 20)
    .reduce((best, one) => (Math.abs(project([-16, 0, -10 + one])[0] - tip[0]) < Math.abs(project([-16, 0, -10 + best])[0] - tip[0]) ? one : best));
  await session.drag(tip, project([-16, 0, -10 + reach + 4.1]));
  await expectValue('bakery', 'position', [-16, 0, -6]);
  await session.settle();
  assert.equal(await sourceAt([-17, 3.25, -5]), 'bakery/kiosk/roof');
  assert.notEqual(await pixels(), earlier);
  assert.equal(session.read(), original);
  await session.screenshot('moved');
  await press('Control+S');
  await eventually(() => assert.equal(session.read(), original.replace('[-16, 0, -10]', '[-16, 0, -6]')));
});

test('handles turn and scale, and undo and redo go through both', async () => {
  const project = await session.projector();
  const [x, y] = project([-16, 0, -6]);
  await press('2');
  const radius = await session.page.locator('.handle[data-along=y]').evaluate((ring) => ring.getBBox().width / 2);
  const metres = radius / Math.hypot(...project([-16 + Math.cos(0.61), 0, -6 - Math.sin(0.61)]).map((lane, index) => lane - [x, y][index]));
  const onRing = (degrees) => project([-16 + metres * Math.sin(degrees * Math.PI / 180), 0, -6 + metres * Math.cos(degrees * Math.PI / 180)]);
  await session.drag(onRing(25), onRing(25 + 43));
  await expectValue('bakery', 'rotation', 45);
  await press('3');
  await session.drag([x, y], [x + 70, y]);
  await expectValue('bakery', 'scale', 1.5);
  await press('Control+Z');
  await press('Control+Z');
  await expectValue('bakery', 'rotation', undefined);
  await press('Control+Shift+Z');
  await expectValue('bakery', 'rotation', 45);
  await press('1');
});

test('the camera orbits round its target, and flies', async () => {
  const eye = async () => (await session.call('camera.set')).eye;
  const distance = (point) => Math.hypot(point[0] + 16, point[2] + 9);
  const { x, y } = await session.page.locator('#viewport').boundingBox();
  const start = await eye();
  await session.drag([x + 400, y + 20], [x + 340, y + 20]);
  await session.settle();
  const orbited = await eye();
  assert.ok(Math.abs(orbited[0] - start[0]) > 2 && Math.abs(distance(orbited) - distance(start)) < 0.5, `${start} to ${orbited}`);
  await session.page.keyboard.down('E');
  await eventually(async () => assert.ok((await eye())[1] > start[1] + 0.5));
  await session.page.keyboard.up('E');
});

test('the property panel overrides an instance, edits a prefab, and refuses a bad value', async () => {
  await session.row('bakery/left/bulb').click();
  await expectSelected('bakery/left/bulb');
  await type('colour', 'cyan');
  await expectValue('bakery/left/bulb', 'colour', 'cyan');
  assert.equal(await session.valueOf('bakery/right/bulb', 'colour'), '#ffd9a0');
  await session.page.locator('.row.overridden').waitFor();
  await session.page.getByRole('button', { name: 'Every lamp' }).click();
  await type('range', '12,5');
  await expectValue('florist/right/bulb', 'range', 12.5);
  await session.page.getByRole('button', { name: 'This instance' }).click();
  await type('cone', '500');
  await session.page.getByRole('alert').getByText('must be a number from 1 to 180').waitFor();
  await eventually(async () => assert.equal(await session.field('cone').inputValue(), '140'));
  await session.screenshot('override');
  await session.page.getByRole('button', { name: 'Close' }).click();
});

test('an asset is placed, duplicated, grouped, assigned to a new quest and deleted', async () => {
  await session.row('oil_stain').dblclick();
  await eventually(async () => assert.ok((await session.call('camera.set')).eye[0] > 4));
  await session.settle();
  const view = await session.page.locator('#viewport').boundingBox();
  const [x, y] = (await session.projector())([3, 0, 7]);
  await session.page.locator('[data-asset=fir]').dragTo(session.page.locator('#viewport'), { targetPosition: { x: x - view.x, y: y - view.y } });
  await expectSelected('fir');
  const [east, up, south] = await session.valueOf('fir', 'position');
  assert.ok(Math.hypot(east - 3, south - 7) < 1 && up === 0, `${[east, up, south]}`);
  await press('Control+D');
  await expectSelected('fir_2');
  await session.row('fir').click({ modifiers: ['Control'] });
  await press('Control+G');
  await answer('grove');
  await expectSelected('grove');
  await session.page.locator('[data-asset=grove]').waitFor();
  await session.field('belongs_to').selectOption({ label: 'a new quest…' });
  await answer('winter');
  await session.row('grove').getByText('winter').waitFor();
  await session.settle();
  assert.match(await sourceAt([east, 1, south]), /^grove\/fir/);
  await session.row('grove').click({ button: 'right' });
  await session.page.getByRole('menuitem', { name: 'Delete' }).click();
  await session.row('grove').waitFor({ state: 'detached' });
});

test('an entity is edited through its node, or while it runs if it has none', async () => {
  const click = async (point) => {
    await session.settle();
    await session.page.mouse.click(...(await session.projector())(point));
  };
  await press('G');
  await session.page.locator('[data-asset=shopkeeper]').dblclick();
  await expectSelected('shopkeeper');
  await press('Escape');
  await click([4, 0.8, 8]);
  await expectSelected('shopkeeper');
  await type('Body.mass', '70');
  await expectValue('shopkeeper', 'Body.mass', 70);
  await press('Escape');
  await session.settle();
  assert.equal((await session.call('entity.get', { entity: 'shopkeeper' })).properties['Body.mass'], 70);

  await session.call('entity.spawn', { template: 'shopkeeper', name: 'guest', position: [3, 0.9, 9] });
  await click([3, 0.8, 9]);
  await session.page.getByText('running entity').waitFor();
  await type('Body.mass', '55');
  await eventually(async () => assert.equal((await session.call('entity.get', { entity: 'guest' })).properties['Body.mass'], 55));
});

test('the live panels show the engine', async () => {
  const { page } = session;
  await eventually(async () => assert.match(await page.locator('.legend').innerText(), /attached\s+[1-9]/));
  await page.getByRole('tab', { name: 'Memory' }).click();
  await page.locator('.table-line', { hasText: 'streaming' }).getByRole('meter').first().waitFor();
  await session.screenshot('memory');
  await page.getByRole('tab', { name: 'Jobs' }).click();
  await page.locator('.legend').getByText('frame', { exact: true }).waitFor();
  await session.screenshot('jobs');
  await page.getByRole('tab', { name: 'Render graph' }).click();
  await page.locator('.passes').getByText(/[1-9]\d* m?s/).first().waitFor();
  await page.locator('.chart canvas').hover({ position: { x: 200, y: 28 } });
  await session.screenshot('graph');
  await page.getByRole('tab', { name: 'Sectors' }).click();
});

test('the game runs only between play and stop', async () => {
  await assert.rejects(session.call('player.get'), /no game/);
  const { eye } = await session.call('camera.set');
  await session.page.getByRole('button', { name: 'Play' }).click();
  await session.page.getByRole('button', { name: 'Stop' }).waitFor();
  assert.equal((await session.call('player.get')).mode, 'tour');
  await session.page.keyboard.down('W');
  await eventually(async () => assert.notEqual((await session.call('player.get')).mode, 'tour'));
  await session.page.keyboard.up('W');
  await press('Escape');
  await eventually(() => assert.rejects(session.call('player.get'), /no game/));
  await eventually(async () => assert.deepEqual((await session.call('camera.set')).eye, eye));
});

test('a change on disk is noticed, and names stay text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  cpSync(join(session.folder, 'models/box.gltf'), join(session.folder, `${name}.gltf`));
  session.write(`${original}\n[node."${name}"]\nmodel = "${name}.gltf"\n`);
  await session.page.getByRole('button', { name: 'Take what is on disk' }).waitFor();
  await session.screenshot('conflict');
  await session.page.getByRole('button', { name: 'Take what is on disk' }).click();
  await session.page.getByRole('treeitem').getByText(name).click();
  await expectSelected(name);
  await session.page.locator('#assets .name').getByText(name).waitFor();
  assert.equal(await session.page.locator('img').count(), 0);
});

test('unsaved work survives a kill', async () => {
  await session.row('lawn').click();
  await expectSelected('lawn');
  await type('position y', '-2');
  await expectValue('lawn', 'position', [0, -2, 0]);
  await session.stop('SIGKILL');
  await session.page.getByText('The editor has stopped').waitFor();
  await session.start(options);
  await session.page.getByRole('button', { name: 'Save it' }).click();
  await eventually(() => assert.match(session.read(), /position = \[0, -2, 0\]/));
  assert.equal(await session.stop('SIGINT'), 0);
});

test('the page had no error, and loaded nothing from elsewhere', () => assert.deepEqual(session.complaints, []));
