import { preview } from "vite";

export const LOOPBACK = { host: "127.0.0.1", port: 0 };

export interface Site {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves the files of a folder as they are, on a free port. */
export async function serve(folder: string, headers: Record<string, string> = {}): Promise<Site> {
  const server = await preview({
    configFile: false,
    root: folder,
    appType: "mpa",
    logLevel: "error",
    build: { outDir: "." },
    preview: { ...LOOPBACK, headers },
  });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}
