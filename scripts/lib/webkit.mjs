import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Builder } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findProgram, installProgram } from "./programs.mjs";

/** Installs WebKit's driver and an X server if it can, and says what is still missing, if anything. */
export function webkitObstacle() {
  if (installProgram("webkitDriver") && installProgram("xvfb")) return undefined;
  return "WebKit's tests need Linux, with the packages webkit2gtk-driver and xvfb.";
}

/** WebKitGTK has no headless mode. */
async function startDisplay() {
  const options = ["-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"];
  const server = spawn(findProgram("xvfb"), options, { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  return { name: `:${String(number).trim()}`, stop: () => server.kill() };
}

/** Starts WebKitGTK's MiniBrowser, and gives its Selenium `driver` and a way to `close` it. */
export async function launchWebKit() {
  const obstacle = webkitObstacle();
  if (obstacle) throw new Error(obstacle);
  const home = await mkdtemp(join(tmpdir(), "consonance-webkit-"));
  const [display, port] = [await startDisplay(), await findFreePort()];
  const service = new DriverService(findProgram("webkitDriver"), {
    hostname: "127.0.0.1",
    port,
    args: [`--port=${port}`],
    // Nothing of the user's own desktop, settings or proxy.
    env: { PATH: process.env.PATH, HOME: home, DISPLAY: display.name, LANG: "C.UTF-8" },
  });
  const stopServers = async () => {
    await service.kill();
    display.stop();
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(await service.start())
      .withCapabilities({ browserName: "MiniBrowser", timeouts: { script: 100_000 } })
      .build();
    return { driver, close: () => driver.quit().finally(stopServers) };
  } catch (error) {
    await stopServers();
    throw error;
  }
}
