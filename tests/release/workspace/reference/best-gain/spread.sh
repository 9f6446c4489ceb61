# verdict: WA
awk 'NR == 2 { low = high = $1; for (i = 2; i <= NF; i++) { if ($i < low) low = $i; if ($i > high) high = $i }; print high - low }'
