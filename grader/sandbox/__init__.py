"""Run a student's code in a confined child process, and reach it from the judge through proxies.

host/         runs in the judge, and trusts nothing that a child says
template/     runs in a new process before it is confined
child/        runs beside the student's code: untrusted
confinement/  what a child is denied, on each system
wire/, remote/ and the loose modules are used by both sides.

Public modules: `channel`, `child.live`, `child.live_server`, `confinement.*`, `figures`, `file_links`, `forking`,
`generators`, `host.*`, `magic_results`, `messages`, `patching`, `remote.*`, `seeding`, `template.preload`,
`template.tree`, `wire.*`.
"""
