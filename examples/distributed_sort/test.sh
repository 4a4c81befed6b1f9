#!/usr/bin/env bash
# The arguments start the program on three ranks. Of 12,000 visits, page 0 has 6,000 and each other page 6.
set -euo pipefail
printed=$("$@" 4000 | sed -E 's/, and sent [0-9]+ bytes//' | sort)
diff - <(echo "$printed") <<'END'
Rank 0 has 4000 visits to pages 0 to 0, counts 1 pages.
Rank 1 has 4000 visits to pages 0 to 334, counts 334 pages.
Rank 2 has 4000 visits to pages 334 to 1000, counts 666 pages.
The busiest page has 6000 of 12000.
END
