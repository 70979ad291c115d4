echo "1 1 $1"
echo "3 2 $2"
