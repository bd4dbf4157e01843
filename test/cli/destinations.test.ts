import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  chownSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { load } from "../../src/index";
import { CLI, lines, scratchFolder } from "./support";

const { folder, path, write, run, shell } = scratchFolder();
const bytes = (name: string) => readFileSync(path(name));
const text = (name: string) => bytes(name).toString();
const DATA = `x,kind\n${lines(20, (row) => (row % 2 ? `9.${row},high` : `1.${row},low`))}`;
const ANSWERS = "prediction\nlow\nhigh\n";
const LEARN = "-t kind --model iol-gfmm";
const isWindows = process.platform === "win32";

beforeAll(() => {
  write("data.csv", DATA);
  write("new.csv", "x\n1\n9\n");
  expect(run(`train data.csv ${LEARN} -o model.hbx`).status).toBe(0);
});

/** Resolves once the command waits for its data, which it reads from the named pipe `pipe`. */
async function startWaiting(commandLine: string, pipe: string) {
  execFileSync("mkfifo", [path(pipe)]);
  const child = spawn(process.execPath, [CLI, ...commandLine.split(" ")], { cwd: folder });
  const ended = Promise.all([once(child, "close"), child.stderr.toArray()]);
  const writer = await open(path(pipe), "w");
  return async (data: string) => {
    await writer.writeFile(data);
    await writer.close();
    const [[status], errors] = await ended;
    return { status, stderr: errors.join("") };
  };
}

describe.skipIf(isWindows)("updates at once", () => {
  test.each([
    ["a.hbx", "a.hbx", ""],
    ["b.hbx", "link-b.hbx", " -o ./b.hbx"],
  ])("the later one refuses, and lands when run again: %s as %s%s", async (model, alias, out) => {
    write(model, bytes("model.hbx"));
    symlinkSync(model, path(`link-${model}`));
    const finish = await startWaiting(`update ${alias} ${model}.csv${out}`, `${model}.csv`);
    expect(run(`update ${model} -`, "x,kind\n20,first\n").status).toBe(0);
    expect(await finish("x,kind\n30,second\n")).toEqual({
      status: 1,
      stderr: expect.stringContaining("run it again"),
    });
    expect(run(`update ${alias} -${out}`, "x,kind\n30,second\n").status).toBe(0);
    expect(load(bytes(model)).classes).toEqual(expect.arrayContaining(["first", "second"]));
  });

  test("of many, the model holds exactly those that succeed", async () => {
    write("many.hbx", bytes("model.hbx"));
    const names = ["p", "q", "r", "s"];
    const waiting = await Promise.all(names.map((name) => startWaiting(`update many.hbx ${name}`, name)));
    const results = await Promise.all(waiting.map((finish, at) => finish(`x,kind\n2${at},${names[at]}\n`)));
    const landed = names.filter((_, at) => results[at].status === 0);
    expect(load(bytes("many.hbx")).classes).toEqual(["high", "low", ...landed]);
  });

  test("what a killed writer leaves holds nobody up, and is cleared", async () => {
    write("killed.hbx", bytes("model.hbx"));
    const before = readdirSync(folder);
    const child = spawn(process.execPath, [CLI, "predict", "model.hbx", "-o", "killed.hbx"], { cwd: folder });
    child.stdin.on("error", () => {}).write(`x\n${"1.5\n".repeat(60_000)}`);
    const isWritten = (name: string) =>
      !before.includes(name) && statSync(path(name), { throwIfNoEntry: false })?.size;
    await vi.waitUntil(() => readdirSync(folder).some(isWritten), { timeout: 60_000 });
    child.kill("SIGKILL");
    await once(child, "close");
    expect(run("update killed.hbx data.csv").status).toBe(0);
    expect(readdirSync(folder)).toEqual(before);
  });
});

describe.skipIf(isWindows)("a target that is already open", () => {
  test.each(["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log"])(
    "predict --out %s appends",
    (target) => {
      write("log", "earlier\n");
      expect(shell(`hyperboxes predict model.hbx new.csv --out ${target}`).status).toBe(0);
      expect(text("log")).toBe(`earlier\n${ANSWERS}`);
    },
  );

  test("is written at its position", () => {
    shell("{ echo a >&3; hyperboxes predict model.hbx new.csv -o /dev/fd/3; echo z >&3; } 3> log");
    expect(text("log")).toBe(`a\n${ANSWERS}z\n`);
  });

  test.each([
    "predict model.hbx new.csv -o /dev/fd/3 3< log",
    "predict model.hbx log >> log",
    `train data.csv ${LEARN} -o /dev/stderr`,
    `train data.csv ${LEARN} -o /dev/stdout 2>&1`,
  ])("%s is refused", (commandLine) => {
    write("log", "x\n1\n");
    expect(shell(`hyperboxes ${commandLine}`).status).toBe(1);
    expect(text("log")).toBe("x\n1\n");
  });

  test.each([`train data.csv ${LEARN}`, "update model.hbx data.csv", "report model.hbx data.csv"])(
    "%s pipes its product and nothing else",
    (commandLine) => {
      shell(`hyperboxes ${commandLine} -o direct; hyperboxes ${commandLine} -o /dev/stdout | cat > piped`);
      expect(bytes("piped")).toEqual(bytes("direct"));
    },
  );

  test("the null device takes the model and the messages together", () => {
    expect(shell(`hyperboxes train data.csv ${LEARN} -o /dev/null > /dev/null 2>&1`).status).toBe(0);
  });
});

describe.each([
  ["train", "hbx"],
  ["report", "html"],
])("the default output of %s", (command, extension) => {
  test("replaces a file only once it is named", () => {
    write("s.csv", DATA);
    write(`s.${extension}`, "unrelated");
    const stderr = expect.stringContaining(`give --out s.${extension}`);
    expect(run(`${command} s.csv ${LEARN}`)).toMatchObject({ status: 1, stderr });
    expect(text(`s.${extension}`)).toBe("unrelated");
    expect(run(`${command} s.csv ${LEARN} --out s.${extension}`).status).toBe(0);
    expect(text(`s.${extension}`)).not.toBe("unrelated");
  });

  test.skipIf(isWindows)("spares a file that appears during the work", async () => {
    const finish = await startWaiting(`${command} ${command}.csv ${LEARN}`, `${command}.csv`);
    write(`${command}.${extension}`, "unrelated");
    expect(await finish(DATA)).toEqual({ status: 1, stderr: expect.stringContaining("already exists") });
    expect(text(`${command}.${extension}`)).toBe("unrelated");
  });
});

test.skipIf(isWindows)("a dangling link stays, and its file is created", () => {
  mkdirSync(path("links"));
  symlinkSync("second", path("links/first"));
  symlinkSync("../made.csv", path("links/second"));
  run("predict model.hbx new.csv -o links/first");
  expect(lstatSync(path("links/first")).isSymbolicLink()).toBe(true);
  expect(text("made.csv")).toBe(ANSWERS);
});

test("a name ending in .gz is gzipped, and models open either way", () => {
  run("predict model.hbx new.csv -o p.csv.gz");
  expect(gunzipSync(bytes("p.csv.gz")).toString()).toBe(ANSWERS);
  run(`train data.csv ${LEARN} -o model.hbx.gz`);
  expect(gunzipSync(bytes("model.hbx.gz"))).toEqual(bytes("model.hbx"));
  expect(run("update model.hbx.gz data.csv").status).toBe(0);
  write("plain.hbx.gz", bytes("model.hbx"));
  for (const model of ["model.hbx.gz", "plain.hbx.gz"])
    expect(run(`predict ${model} new.csv`).stdout).toBe(ANSWERS);
});

test.skipIf(isWindows).each(["absent/", "astray", "data.csv/model"])(
  "the unwritable %s is found before the data is read",
  (out) => {
    if (out === "astray") symlinkSync("absent/model", path(out));
    expect(run(`train - ${LEARN} -o ${out}`).stderr).toContain(`Cannot write ${out}`);
  },
);

describe.runIf(process.getuid?.() === 0)("with several users", () => {
  const OTHER = { uid: 12345, gid: 23456 };

  test("update keeps the owner and group", () => {
    chownSync(write("owned.hbx", bytes("model.hbx")), OTHER.uid, OTHER.gid);
    expect(run("update owned.hbx data.csv").status).toBe(0);
    expect(statSync(path("owned.hbx"))).toMatchObject(OTHER);
  });

  test.each([
    [0o755, "permission denied"],
    [0o777, "keep its owner"],
  ])(
    "another's writable file, in a folder of mode %d, is refused before the data is read",
    (mode, message) => {
      // The other user may have no way into the project's folder.
      cpSync(dirname(CLI), path("tool"), { recursive: true });
      write("tool/package.json", '{"type":"module"}');
      for (const name of ["commander", "papaparse"])
        cpSync(`${dirname(CLI)}/../node_modules/${name}`, path(`tool/node_modules/${name}`), {
          recursive: true,
        });
      chmodSync(folder, mode);
      chmodSync(write("shared.hbx", "old"), 0o666);
      const words = ["tool/cli.js", ..."train - -t kind -o shared.hbx".split(" ")];
      const { stderr } = spawnSync(process.execPath, words, { cwd: folder, encoding: "utf8", ...OTHER });
      expect(stderr).toContain(message);
    },
  );
});
