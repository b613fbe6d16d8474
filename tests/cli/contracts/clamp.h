/*@ requires low <= high;
    ensures low <= \result <= high; */
int clamp(int value, int low, int high);
