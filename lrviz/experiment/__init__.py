"""The stages from a scene to its frames: table, design, problem, run. Each is pure and cached."""
