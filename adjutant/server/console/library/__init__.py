"""The library tab with its uploads, versions and gists, and the try-it box."""
