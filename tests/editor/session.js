// An editor on a copy of the example world, and a browser on its page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';

const patience = 120_000;

/** Tries until `check` throws nothing. */
export async function eventually(check) {
  for (const end = Date.now() + patience; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export class Session {
  folder = mkdtempSync(join(tmpdir(), 'sprawl-test-'));
  /** The page's errors, and what it asked of any other address. */
  complaints = [];

  constructor() {
    cpSync('examples/world', this.folder, { recursive: true });
  }

  async start(options) {
    this.editor = spawn(process.env.SPRAWL_PROGRAM, ['edit', join(this.folder, 'world.toml'), ...options], { stdio: ['ignore', 'pipe', 'inherit'] });
    const [line] = await Promise.race([once(createInterface(this.editor.stdout), 'line'), once(this.editor, 'exit')]);
    this.url = new URL(line);
    this.browser ??= await chromium.launch({
      executablePath: process.env.SPRAWL_BROWSER,
      args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
    });
    await this.page?.close();
    this.page = await this.browser.newPage({ viewport: { width: 1440, height: 900 } });
    this.page.setDefaultTimeout(patience);
    this.page.on('pageerror', (error) => this.complaints.push(error.stack));
    this.page.on('console', (message) => message.type() === 'error' && this.complaints.push(message.text()));
    this.page.on('request', (request) => /^(data:|$)/.test(request.url()) || request.url().startsWith(this.url.origin) || this.complaints.push(request.url()));
    await this.page.goto(this.url.href);
  }

  /** Gives the exit status. */
  async stop(signal) {
    if (this.editor.exitCode !== null || this.editor.signalCode !== null) return this.editor.exitCode;
    this.editor.kill(signal);
    return (await once(this.editor, 'exit'))[0];
  }

  async close() {
    await this.browser?.close();
    await this.stop('SIGKILL');
    rmSync(this.folder, { recursive: true });
  }

  /** As another client, beside the page. */
  async call(method, params = {}) {
    const response = await fetch(new URL('/rpc', this.url), {
      method: 'POST',
      headers: { Authorization: `Bearer ${this.url.searchParams.get('token')}` },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    });
    const { result, error } = await response.json();
    if (error) throw new Error(error.message);
    return result;
  }

  /** As the text has it. */
  async valueOf(path, name) {
    const [node] = await this.call('editor.nodes', { paths: [path] });
    return node.keys.find((key) => key.name === name).value;
  }

  read(name = 'world.toml') {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  write(text, name = 'world.toml') {
    writeFileSync(join(this.folder, name), text);
  }

  /** Until the view shows the text as it is. */
  async settle() {
    await eventually(async () => {
      const { revision, cooked_revision: cooked } = await this.call('editor.state');
      if (revision !== cooked) throw new Error('it is still cooking');
    });
    await this.page.locator('.cook[data-state=current]').waitFor();
    await this.page.locator('#viewport canvas[aria-busy=false]').waitFor();
  }

  /** Gives a function from the world to the page, by the engine's own matrices. */
  async projector() {
    const { view, projection } = await this.call('camera.capture', { format: 'jpeg' });
    const { x, y, width, height } = await this.page.locator('#viewport').boundingBox();
    const times = (matrix, vector) => matrix.map((row) => row.reduce((sum, lane, index) => sum + lane * vector[index], 0));
    return (point) => {
      const [across, down, , depth] = times(projection, times(view, [...point, 1]));
      return [x + width * (across / depth + 1) / 2, y + height * (down / depth + 1) / 2];
    };
  }

  async drag(from, to, options = {}) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down(options);
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up(options);
  }

  row(path) {
    return this.page.getByRole('treeitem').and(this.page.getByTitle(new RegExp(`^${path}( |$)`)));
  }

  field(name) {
    return this.page.locator('#inspector').getByLabel(name, { exact: true });
  }

  screenshot(name) {
    return this.page.screenshot({ path: join(process.env.SPRAWL_SCREENSHOTS, `${name}.png`) });
  }
}
