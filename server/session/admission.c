#include "session/admission.h"

#include <stdio.h>

#include "base/text.h"

static bool refuse(orr_refusal *refusal, orr_close_reason reason) {
    refusal->reason = reason;
    return false;
}

bool orr_admit(const orr_admission *admission, const orr_hello *hello, const orr_key *key,
               int64_t date, orr_identity *identity, orr_refusal *refusal) {
    *refusal = (orr_refusal){0};
    if (admission->password && !orr_password_equal(admission->password, hello->password))
        return refuse(refusal, ORR_CLOSE_BAD_PASSWORD);

    orr_token_claims claims = {0};
    if (admission->token_key &&
        !orr_token_verify(hello->token, admission->token_key, admission->token_audience, date,
                          &claims, &refusal->detail))
        return refuse(refusal, ORR_CLOSE_BAD_TOKEN);

    orr_key_format(key, identity->key);
    orr_text_copy(identity->subject, sizeof identity->subject, claims.subject);
    orr_text_clean(identity->name, sizeof identity->name, *claims.name ? claims.name : hello->name);
    if (!*identity->name)
        snprintf(identity->name, sizeof identity->name, "player-%.4s", identity->key);

    const char *banned = admission->bans ? orr_bans_reason(admission->bans, identity) : NULL;
    if (!banned)
        return true;
    orr_fail(&refusal->detail, "%s", banned);
    return refuse(refusal, ORR_CLOSE_BANNED);
}
