// Serves the page on a free loopback port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { startHost } from "./site/host.js";

/**
 * The static site in the folder that LOYD_SITE names, or else `solve-optimal serve`.
 * @param {string} program the path of solve-optimal
 * @param {string[]} flags
 */
export async function startServer(program, ...flags) {
  const site = process.env.LOYD_SITE;
  return site ? { ...(await startHost(site)), pid: undefined, isSite: true } : serve(program, ...flags);
}

/**
 * @param {string} program the path of solve-optimal
 * @param {string[]} flags
 */
export async function serve(program, ...flags) {
  const child = spawn(program, ["serve", "--port", "0", ...flags], { stdio: ["ignore", "pipe", "pipe"] });
  const kill = () => child.kill();
  process.on("exit", kill);
  let notices = "";
  child.stderr.on("data", (text) => (notices += text));
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const url = /http:\/\/\S+/.exec(line)?.[0];
  if (!url) throw new Error(`${program} did not start: ${notices}`);
  return {
    url,
    pid: child.pid,
    isSite: false,
    async stop() {
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}
