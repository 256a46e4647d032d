test("Tab shows everyone, however far away, with the best first", function()
    local ada, bob, cy = join "Ada", join "Bob", join "Cy"
    ada.properties.score, bob.properties.score = 2, 5
    bob:respawn(vec(500, 1000, 0))
    wait(0.5)
    expect(cy.screen, {})
    cy:hold "scores"
    wait(0.5)
    expect(cy.screen, { "Player", "Score", "Bob", "5", "Ada", "2", "Cy", "0" })
end)
