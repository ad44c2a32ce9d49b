/* The page's style sheet. Right values are blue and wrong ones warm, which differ for colour-blind readers too. */
#include "report/html/page.h"

static const char colours[] =
    ":root{color-scheme:light dark;--page:#f5f6f8;--card:#fff;--ink:#1c2128;--quiet:#5c6673;--line:#dde1e6;"
    "--good:#1a7f4b;--bad:#c42b2b;--doubt:#946200;--tint:#f0f2f5;--link:#1f5fbf;"
    "--s0:#e9edf2;--s1:#cfe1f5;--s2:#9cc2ea;--s3:#4f8fd0;--s4:#fbc95b;--s5:#f58f3b;--s6:#dd4a30;--s7:#9c1431;"
    "--s8:#6b2a8c}\n"
    "@media (prefers-color-scheme:dark){:root{--page:#111418;--card:#1a1f26;--ink:#e3e7ec;--quiet:#98a2af;"
    "--line:#2f3741;--good:#52c48a;--bad:#ff7b72;--doubt:#e0b04a;--tint:#242b34;--link:#7db3ff;"
    "--s0:#262d37;--s1:#26405e;--s2:#30608f;--s3:#4f93d6;--s4:#f3cf6b;--s5:#f39a45;--s6:#ea5c3f;--s7:#c92a4e;"
    "--s8:#bb7be0}}\n"
    ".s0{--c:var(--s0)}.s1{--c:var(--s1)}.s2{--c:var(--s2)}.s3{--c:var(--s3)}.s4{--c:var(--s4)}.s5{--c:var(--s5)}"
    ".s6{--c:var(--s6)}.s7{--c:var(--s7)}.s8{--c:var(--s8)}\n"
    ".passed{color:var(--good)}.failed{color:var(--bad)}.skipped{color:var(--doubt)}.quiet{color:var(--quiet)}\n";

static const char layout[] =
    "body{margin:0 auto;padding:20px 24px;max-width:940px;background:var(--page);color:var(--ink);"
    "font:14px/1.45 system-ui,'Segoe UI',Helvetica,Arial,sans-serif;overflow-wrap:anywhere}\n"
    "h1{font-size:21px;margin:0}h2{font-size:16px;margin:0 0 6px}h2 span{font-weight:400;font-size:14px;"
    "margin-left:4px}h2.part{margin-top:22px}p{margin:4px 0}a{color:var(--link)}\n"
    "code{font-family:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;font-size:.92em}\n"
    ".badge{border:2px solid;border-radius:6px;padding:1px 8px;margin-right:4px;font-size:14px;"
    "text-transform:uppercase;vertical-align:2px}\n"
    "section,.case{background:var(--card);border:1px solid var(--line);border-radius:8px;padding:14px 18px;"
    "margin:12px 0;overflow-x:auto}\n"
    ".case{padding:10px 18px;margin:8px 0}.case section{border:0;border-top:1px solid var(--line);border-radius:0;"
    "padding:12px 0 0}summary{cursor:pointer}summary span{color:var(--quiet);margin-left:6px}"
    ".case p{scroll-margin:60px}\n"
    "table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}"
    "th{color:var(--quiet);font-weight:400;font-size:12px;text-align:left;white-space:nowrap}"
    "td,th{padding:3px 14px 3px 0;vertical-align:baseline}td{border-top:1px solid var(--line)}"
    ".n{text-align:right;white-space:nowrap}.id{white-space:nowrap}.wide{width:50%}\n"
    ".chip{display:inline-block;background:var(--tint);border-radius:4px;padding:0 6px;margin:1px 4px 1px 0;"
    "white-space:nowrap}\n"
    ".shares{display:flex;gap:1px;width:120px;height:8px}.shares i{background:currentColor;min-width:2px}\n"
    ".note{border-left:3px solid var(--quiet);background:var(--tint);border-radius:0 6px 6px 0;padding:7px 12px;"
    "margin:10px 0}.note p{margin:2px 0 0}.note b{text-transform:capitalize}small{color:var(--quiet);font-size:13px}"
    ".cause,.finding{border-color:var(--bad)}.warning{border-color:var(--doubt)}\n"
    ".row{display:flex;flex-wrap:wrap;gap:0 28px}figure{margin:12px 0 0;max-width:100%}figure figure{margin:0}"
    "figure p{font-size:12px;margin:0 0 4px}figure p span{margin-right:8px}"
    "figcaption{font-weight:600;margin-bottom:6px}figcaption span{font-weight:400;margin-left:6px}"
    ".grow{flex:1 1 420px;min-width:0}.worst table{font-size:13px;max-width:640px}\n"
    "svg{max-width:100%;display:block}rect,path{fill:var(--c)}rect.s0{fill:var(--quiet)}"
    "text{fill:var(--quiet);font-size:11px}text.failed{fill:var(--bad)}"
    ".map{background:var(--s0);shape-rendering:crispEdges;outline:1px solid var(--line);margin:1px 1px 4px}"
    ".grid{stroke:var(--line)}.axis{stroke:var(--quiet)}.bound{stroke:var(--ink);stroke-dasharray:4 3}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:0 12px;font-size:12px;color:var(--quiet)}.legend b{color:var(--ink)}"
    ".legend span+b{margin-left:12px}.legend i{display:inline-block;width:11px;height:11px;margin-right:4px;"
    "border-radius:2px;background:var(--c);vertical-align:-1px}\n";

void report_style_sheet(report_writer *out)
{
    report_raw(out, "\n<style>\n%s%s</style>\n", colours, layout);
}
