#include "base/distribution.h"
#include "support/test.h"

TEST(percentiles_are_within_the_stated_error) {
    orr_distribution low = {0}, high = {0};
    for (int i = 1; i <= 1000; i++)
        orr_distribution_add(i <= 500 ? &low : &high, i / 100.0);
    orr_distribution_merge(&high, &low);
    ck_assert_double_eq_tol(orr_distribution_mean(&high), 5.005, 1e-9);
    ck_assert_double_eq_tol(orr_distribution_percentile(&high, 50), 5, 5 * 0.008);
    ck_assert_double_eq_tol(orr_distribution_percentile(&high, 99), 9.9, 9.9 * 0.008);
    ck_assert(high.min == 0.01 && high.max == 10);
}

TEST(zeros_and_huge_values_keep_their_place) {
    orr_distribution values = {0};
    orr_distribution_add_many(&values, 0, 99);
    orr_distribution_add(&values, 1e30);
    ck_assert(orr_distribution_percentile(&values, 99) == 0 && values.max == 1e30);
}
