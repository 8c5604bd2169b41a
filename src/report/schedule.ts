import { markup } from "./markup";

const HOURS = [12, 17];
/** Needs no quotes, in a shell or in a unit file. */
const PLAIN_WORD = /^[\w./,:=+@-]+$/;

export interface Job {
  /** The program and its arguments, with every path absolute. */
  argv: string[];
  zoneName: string;
  log: string;
}

export const SCHEDULERS = { cron: cronEntry, systemd: systemdUnits, launchd: launchdJob };

function cronEntry({ argv }: Job): string {
  return `# Add this line with: crontab -e\n0 ${HOURS.join(",")} * * * ${argv.map(cronWord).join(" ")}\n`;
}

/**
 * cron ends a command at a bare % and unescapes \% and \\ before the shell sees them. With each % outside
 * the quotes, and a quote after each backslash, the line means the same to cron and pasted into a shell.
 */
function cronWord(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  return `'${word.replace(/['%\\]/g, (special) => (special === "\\" ? "\\''" : `'\\${special}'`))}'`;
}

function systemdUnits({ argv, zoneName }: Job): string {
  // systemd expands variables in the arguments, but not in the program's path.
  const words = argv.map((word, index) => {
    const escaped = word.replace(/["\\]/g, "\\$&").replace(index === 0 ? /%/g : /[%$]/g, "$&$&");
    return PLAIN_WORD.test(escaped) ? escaped : `"${escaped}"`;
  });
  return `# ~/.config/systemd/user/supervise.service
[Unit]
Description=Check the automation's database

[Service]
Type=oneshot
ExecStart=${words.join(" ")}

# ~/.config/systemd/user/supervise.timer
[Unit]
Description=Run supervise at noon and at five

[Timer]
OnCalendar=*-*-* ${HOURS.join(",")}:00:00 ${zoneName}
Persistent=true

[Install]
WantedBy=timers.target

# Then: systemctl --user enable --now supervise.timer && loginctl enable-linger
`;
}

function launchdJob({ argv, log }: Job): string {
  const times = HOURS.map(
    (hour) =>
      markup`    <dict><key>Hour</key><integer>${hour}</integer><key>Minute</key><integer>0</integer></dict>`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- Save as ~/Library/LaunchAgents/local.supervise.plist, then: launchctl bootstrap gui/$UID THAT_FILE -->
<plist version="1.0">
<dict>
  <key>Label</key>
  <string>local.supervise</string>
  <key>ProgramArguments</key>
  <array>
${argv.map((word) => markup`    <string>${word}</string>`)}
  </array>
  <key>StartCalendarInterval</key>
  <array>
${times}
  </array>
  <key>Umask</key>
  <integer>63</integer>
  <key>StandardOutPath</key>
  <string>${log}</string>
  <key>StandardErrorPath</key>
  <string>${log}</string>
</dict>
</plist>
`.source;
}
