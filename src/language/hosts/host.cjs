// Runs a JavaScript program once per case, each time in a fresh context with a `process` of its own.
// A case is over when the event loop has nothing left to do, as it would be in a process of its own.
const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const { createRequire } = require('node:module');
const { dirname } = require('node:path');
const { Readable, Writable } = require('node:stream');
const { format } = require('node:util');
const vm = require('node:vm');

const [COMMANDS, REPLIES] = [3, 4];
const EXIT = Symbol('process.exit');
const SHARED_GLOBALS = ['Buffer', 'TextDecoder', 'TextEncoder', 'performance', 'queueMicrotask', 'structuredClone'];

const path = process.argv[2];
const isModule = path.endsWith('.mjs');
const source = fs.readFileSync(path, 'utf8').replace(/^#!/, '//');
const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
const script = isModule ? undefined : new vm.Script(wrapped, { filename: path });
const realRequire = createRequire(path);
const line = Buffer.alloc(4096);

let current;

class Case {
  timers = [];
  status;
  printedAtExit;

  constructor(args) {
    this.process = createProcess(this, args);
    this.console = createConsole(this.process);
  }

  require = (name) => {
    const bare = name.replace(/^node:/, '');
    return bare === 'process' ? this.process : bare === 'console' ? this.console : realRequire(name);
  };

  start() {
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    for (const name of SHARED_GLOBALS) context[name] = globalThis[name];
    for (const kind of ['Timeout', 'Interval', 'Immediate']) {
      const clear = globalThis[`clear${kind}`];
      context[`clear${kind}`] = clear;
      context[`set${kind}`] = (...args) => {
        const timer = globalThis[`set${kind}`](...args);
        this.timers.push(() => clear(timer));
        return timer;
      };
    }
    Object.assign(context, { global: context, process: this.process, console: this.console });
    if (isModule) return void this.#startModule(context);
    const module = { exports: {} };
    this.require.main = module;
    script.runInContext(context).call(module.exports, module.exports, this.require, module, path, dirname(path));
  }

  async #startModule(context) {
    const meta = { url: `file://${path}`, filename: path, dirname: dirname(path), main: true };
    const module = new vm.SourceTextModule(source, { context, initializeImportMeta: (to) => Object.assign(to, meta) });
    await module.link((name) => {
      const exported = this.require(name);
      const names = ['default'];
      for (const key in exported) if (key !== 'default') names.push(key);
      const synthetic = new vm.SyntheticModule(
        names,
        () => {
          for (const key of names) synthetic.setExport(key, key === 'default' ? exported : exported[key]);
        },
        { context },
      );
      return synthetic;
    });
    // Node gives status 13 to a top-level await that never settles.
    this.unsettled = 13;
    await module.evaluate();
    this.unsettled = undefined;
  }

  end(status) {
    if (this.status !== undefined) return;
    this.status = Number(status ?? this.process.exitCode ?? this.unsettled ?? 0) & 255;
    try {
      this.process.emit('exit', this.status);
    } catch (error) {
      if (error !== EXIT) this.status = 1;
    }
    this.printedAtExit = fs.fstatSync(1).size;
    for (const clear of this.timers) clear();
  }
}

// Read from the real process only on demand: its own streams must never be opened.
const processPrototype = Object.create(EventEmitter.prototype);
for (const name of [
  'platform',
  'arch',
  'version',
  'versions',
  'pid',
  'execPath',
  'hrtime',
  'uptime',
  'cwd',
  'memoryUsage',
  'cpuUsage',
  'nextTick',
]) {
  processPrototype[name] = process[name];
}

function createProcess(run, args) {
  const streams = {};
  const own = {
    __proto__: processPrototype,
    argv: [process.execPath, path, ...args],
    env: { ...process.env },
    get stdin() {
      streams.stdin ??= createInput();
      return streams.stdin;
    },
    get stdout() {
      streams.stdout ??= createOutput(1);
      return streams.stdout;
    },
    get stderr() {
      streams.stderr ??= createOutput(2);
      return streams.stderr;
    },
    exit(status) {
      run.end(status);
      throw EXIT;
    },
  };
  EventEmitter.call(own);
  return own;
}

function createInput() {
  const stream = new Readable({
    read() {
      // The real stream delivers in a later turn of the loop, and programs depend on that order.
      setImmediate(() => {
        const chunk = Buffer.allocUnsafe(65536);
        const size = fs.readSync(0, chunk);
        this.push(size > 0 ? chunk.subarray(0, size) : null);
      });
    },
  });
  return Object.assign(stream, { fd: 0 });
}

function createOutput(fd) {
  const stream = new Writable({
    write(chunk, _encoding, done) {
      fs.writeSync(fd, chunk);
      done();
    },
  });
  return Object.assign(stream, { fd });
}

/** `log` is spelled out because building a whole Console costs more than a tiny case. */
function createConsole(own) {
  let whole;
  const log = (...values) => void fs.writeSync(1, `${format(...values)}\n`);
  return new Proxy(
    { log },
    {
      get(target, name) {
        if (name in target) return target[name];
        whole ??= new console.Console(own.stdout, own.stderr);
        return whole[name];
      },
    },
  );
}

function nextCase() {
  current?.end();
  // Code that ran after process.exit, in a catch or a callback, would never have printed.
  if (current) fs.ftruncateSync(1, current.printedAtExit);
  fs.writeSync(REPLIES, Buffer.of(current?.status ?? 0));
  const size = fs.readSync(COMMANDS, line);
  if (size === 0) process.exit();
  current = new Case(line.toString('utf8', 0, size).split('\t').slice(0, -1));
  setImmediate(() => current.start());
}

process.on('uncaughtException', (error) => current.end(error === EXIT ? undefined : 1));
process.on('unhandledRejection', (error) => current.end(error === EXIT ? undefined : 1));
process.on('beforeExit', nextCase);
