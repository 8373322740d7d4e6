"""What lrviz opens and writes, apart from pictures: samples, lessons, CSV and scripts."""
