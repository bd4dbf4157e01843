import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./find-program";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome"];

export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram("Chromium", "CHROMIUM", COMMANDS);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
