"""Execute notebooks on fresh kernels, and reuse their outputs while nothing changes."""
