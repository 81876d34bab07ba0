import { describe, expect, test } from "vitest";
import { downloadFolder, findBrowsers, requireBrowser } from "../../../src/platform/chromium/find.ts";

function machine(platform, programs, env = {}) {
  const slash = platform === "win32" ? "\\" : "/";
  return {
    platform,
    env,
    home: platform === "win32" ? "C:\\Users\\gm" : "/home/gm",
    isRoot: false,
    isProgram: (path) => programs.includes(path),
    list: (folder) =>
      programs
        .filter((path) => path.startsWith(folder + slash))
        .map((path) => path.slice(folder.length + 1).split(slash)[0]),
  };
}

const windows = { PROGRAMFILES: "C:\\PF", "PROGRAMFILES(X86)": "C:\\PF86", LOCALAPPDATA: "C:\\Local" };

test.each([
  ["linux", "/usr/bin/chromium", { PATH: "/bin:/usr/bin" }],
  ["linux", "/snap/bin/chromium", { PATH: "/usr/bin:/snap/bin" }],
  ["linux", "/usr/bin/microsoft-edge", { PATH: "/usr/bin" }],
  ["linux", "/opt/google/chrome/chrome", {}],
  ["darwin", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", {}],
  ["darwin", "/home/gm/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge", {}],
  ["win32", "C:\\PF86\\Microsoft\\Edge\\Application\\msedge.exe", windows],
  ["win32", "C:\\Local\\Google\\Chrome\\Application\\chrome.exe", windows],
  ["win32", "D:\\tools\\chrome.exe", { PATH: "C:\\bin;D:\\tools" }],
])("on %s, finds %s", (platform, path, env) => {
  expect(requireBrowser(machine(platform, [path], env))).toEqual({ path, origin: "system" });
});

test("prefers the headless shell", () => {
  const both = machine("linux", ["/bin/chromium", "/bin/chromium-headless-shell"], { PATH: "/bin" });
  expect(requireBrowser(both).path).toBe("/bin/chromium-headless-shell");
});

test("downloads come after the computer's own browsers, the newest first", () => {
  const build = (version) =>
    `/home/gm/.cache/rulefold/browsers/chrome-headless-shell/linux-${version}/x/chrome-headless-shell`;
  const found = findBrowsers(machine("linux", ["/bin/chromium", build("99.0"), build("148.0")], { PATH: "/bin" }));
  expect(found).toEqual([
    { path: "/bin/chromium", origin: "system" },
    { path: build("148.0"), origin: "download" },
    { path: build("99.0"), origin: "download" },
  ]);
});

test("never takes a browser from the current folder", () => {
  expect(findBrowsers(machine("linux", ["chromium"], { PATH: ".::/bin" }))).toEqual([]);
});

test("with none, says how to get one", () => {
  const hint = expect.stringContaining("rulefold browser install");
  expect(() => requireBrowser(machine("linux", []))).toThrow(
    expect.objectContaining({ diagnostic: expect.objectContaining({ code: "no-browser", hint }) }),
  );
});

test.each([
  ["linux", { XDG_CACHE_HOME: "/xdg" }, "/xdg/rulefold/browsers"],
  ["linux", { RULEFOLD_CACHE: "/mine" }, "/mine/browsers"],
  ["darwin", {}, "/home/gm/Library/Caches/rulefold/browsers"],
  ["win32", windows, "C:\\Local\\rulefold\\browsers"],
])("on %s with %o, downloads go to %s", (platform, env, folder) => {
  expect(downloadFolder(machine(platform, [], env))).toBe(folder);
});

describe("RULEFOLD_BROWSER", () => {
  test.each([
    ["linux", "/mine/brave", "/mine/brave"],
    ["linux", "brave", "/bin/brave"],
    ["linux", "~/brave", "/home/gm/brave"],
    ["darwin", "/Applications/Brave Browser.app", "/Applications/Brave Browser.app/Contents/MacOS/Brave Browser"],
    ["win32", '"C:\\My Apps\\brave.exe"', "C:\\My Apps\\brave.exe"],
  ])("on %s may be %s", (platform, setting, path) => {
    const found = requireBrowser(
      machine(platform, ["/bin/chromium", path], { PATH: "/bin", RULEFOLD_BROWSER: setting }),
    );
    expect(found).toEqual({ path, origin: "setting" });
  });

  test("is an error when wrong, though another browser is there", () => {
    const wrong = machine("linux", ["/bin/chromium"], { PATH: "/bin", RULEFOLD_BROWSER: "/bin/chromum" });
    expect(() => requireBrowser(wrong)).toThrow('RULEFOLD_BROWSER is "/bin/chromum", which is not a program');
  });
});
